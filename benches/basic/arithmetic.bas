10 rem a mandelbrot set in characters
20 for y=-1 to 1 step .25:for x=-2 to .5 step .125
30 a=0:b=0:n=0
40 t=a*a-b*b+x:b=2*a*b+y:a=t:n=n+1
50 if n<12 and a*a+b*b<4 then 40
60 print chr$(48+int(n/1.3));:next:print:next
