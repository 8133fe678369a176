10 print "hello world ";i:i=i+1:goto 10
