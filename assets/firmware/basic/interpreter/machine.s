; POKE, WAIT and SYS.

.include "interpreter.inc"

.segment "POKE"
; POKE address, byte
.proc poke_statement
        jsr address_and_byte
        txa
        ldy #0
        sta (LINNUM),y
        rts
.endproc

.segment "WAIT"
; WAIT address, mask[, bits to invert]
.proc wait_statement
mask    = FORPNT
        jsr address_and_byte
        stx mask
        ldx #0
        jsr CHRGOT
        beq parsed
        jsr comma_and_byte
parsed: ldy #0
poll:   txa
        eor (LINNUM),y
        and mask
        beq poll
        rts
.endproc

entry $E12A
; SYS address. The registers come from SAREG to SPREG, and go back there.
.proc sys_statement
        jsr evaluate_number
        jsr float_to_address
        jsr call
        sta SAREG
        stx SXREG
        sty SYREG
        php
        pla
        sta SPREG
        rts

call:   lda SPREG
        pha
        ldy SYREG
        ldx SXREG
        lda SAREG
        plp
        jmp (LINNUM)
.endproc
