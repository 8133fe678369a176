10 rem the mathematical functions
20 def fn h(x)=sqr(x*x+1)
30 for i=1 to 60:x=i/7
40 s=s+sin(x)*cos(x)+tan(x)+atn(x)+log(x)+exp(-x)+x^1.5+fn h(x)
50 next:print s
