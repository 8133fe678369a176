; Random colonies, from the noise of the SID's third voice. Its gate stays shut, so it is silent.

        .include "life.inc"

        .export start_noise, stop_noise, random_colony
        .import colony

; The noise runs from the start, so that a colony depends on the moment it is asked for.
; Clobbers: A
.proc start_noise
        lda #$FF
        sta SID_V3_FREQUENCY
        sta SID_V3_FREQUENCY + 1
        lda #SID_NOISE
        sta SID_V3_CONTROL
        rts
.endproc

; Clobbers: A
.proc stop_noise
        lda #0
        sta SID_V3_CONTROL
        rts
.endproc

; Makes three cells in eight live, a density at which soups last long.
; Clobbers: A, X, Y
.proc random_colony
        ldx #COLONY_SIZE - 1
next:   jsr random_byte
        sta colony,x
        jsr random_byte
        ora colony,x
        sta colony,x
        jsr random_byte
        and colony,x
        sta colony,x
        dex
        bpl next
        rts
.endproc

; OSC3 shows eight taps of one shift register, so readings close in time share bits. This takes one
; tap only, and its loop of 17 cycles outlasts the 16 between shifts.
; Out:      A = eight random bits
; Clobbers: Y
.proc random_byte
        ldy #8
next:   lda SID_OSC3
        asl a
        rol bits
        dey
        bne next
        lda bits
        rts
.endproc

        .bss
bits:   .res 1
