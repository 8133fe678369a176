; Each press of the space bar scores five points.

CHROUT  = $FFD2
GETIN   = $FFE4
LINPRT  = $BDCD                 ; prints the number in A (high) and X (low)
CLEAR   = $93
POINTS  = 5

.proc main
        lda #CLEAR
        jsr CHROUT
        ldx #0
title:  lda text,x
        beq show
        jsr CHROUT
        inx
        bne title

show:   ldx score
        lda score+1
        jsr LINPRT
wait:   jsr GETIN
        cmp #' '
        bne wait
        lda #POINTS
        jsr add_points
        jmp main
.endproc

; In:       A = the points to add to the score
; Clobbers: A, flags
.proc add_points
        clc
        adc score
        sta score
        bcc done
        inc score+1
done:   rts
.endproc

text:   .byte "press space. score: ", 0
score:  .word 0
