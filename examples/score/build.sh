#!/bin/sh
# -g and -Ln write the labels; __EXEHDR__ adds the BASIC line that starts the program.
cl65 -t c64 -C c64-asm.cfg -u __EXEHDR__ -g -Ln score.labels -o score.prg score.s
