10 rem the primes below 1000
20 n=1000:dim f%(n)
30 for i=2 to n:if f%(i) then 60
40 c=c+1:if i+i>n then 60
50 for j=i+i to n step i:f%(j)=1:next j
60 next i:print c
