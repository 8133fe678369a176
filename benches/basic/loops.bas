10 rem counting with for, goto and gosub
20 goto 40
30 s=s+k:return
40 for i=1 to 2000:next
50 k=k+1:gosub 30:if k<500 then 50
60 print s
