10 rem printing, data and pokes
20 for i=1 to 60:restore:read a$,b:print a$;i;tab(20);i*b:next
30 for i=0 to 499:poke 1024+i,peek(1524+i) or 128:poke 55296+i,i and 15:next
40 data "line",1.25
