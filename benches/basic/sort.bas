10 rem a bubble sort
20 n=50:dim a(n):r=1
30 for i=1 to n:r=r*75+74:r=r-int(r/65537)*65537:a(i)=r:next
40 for i=n-1 to 1 step -1:for j=1 to i
50 if a(j)>a(j+1) then t=a(j):a(j)=a(j+1):a(j+1)=t
60 next j,i:print a(1);a(n)
