10 rem cutting, joining and converting strings
20 a$="the quick brown fox jumps over the lazy dog"
30 for k=1 to 15:b$=""
40 for i=1 to len(a$):c$=mid$(a$,i,1):if c$<>" " then b$=c$+b$
50 next:s=s+val(str$(k))+asc(right$(b$,k)):next
60 print left$(b$,20);s
