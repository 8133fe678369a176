10 rem many strings, and a collection
20 dim a$(200)
30 for k=1 to 3:for i=0 to 200:a$(i)=str$(i)+"x":next i,k
40 print fre(0)
