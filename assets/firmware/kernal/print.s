; Printing a character on the screen.

.include "firmware.inc"
.include "editor.inc"

.export screen_write, track_quotes
.import grow_line, obey_control, put_cell, start_next_line, step_right

entry $E684
; Enters or leaves quote mode if A is a quote.
; Clobbers: flags
.proc track_quotes
        cmp #Char::QUOTE
        bne done
        pha
        lda #1
        eor QTSW
        sta QTSW
        pla
done:   rts
.endproc

entry $E716
; Prints a character or obeys a control code.
; In:       A = PETSCII code
; Out:      carry clear, interrupts enabled; A, X and Y are kept
.proc screen_write
        sta DATA
        pha
        txa
        pha
        tya
        pha
        lda #0
        sta CRSW
        jsr interpret
        lda INSRT
        beq restore
        lsr QTSW                ; a quote typed into a gap does not start quote mode
restore:
        pla
        tay
        pla
        tax
        pla
        cli
        clc
        rts
.endproc

; Obeys the control code in DATA, or shows it in reverse in quote and insert mode.
; RETURN always acts. So does DEL in quote mode and INST in insert mode.
; Clobbers: A, X, Y
.proc control_code
        lda INSRT
        ora QTSW
        bne literal
obey:   jmp obey_control

literal:
        lda DATA
        cmp #Char::RETURN
        beq obey
        cmp #Char::SHIFT_RETURN
        beq obey
        ldx INSRT
        beq quoted
        cmp #Char::INSERT
        bne show
        ldx QTSW
        beq obey
quoted: cmp #Char::DELETE
        beq obey

show:   tax
        bpl reverse
        ora #$40                ; shifted codes show as shifted letters
reverse:
        ora #REVERSED
        bne put_and_advance     ; always
.endproc

; Acts on the character in DATA.
; Clobbers: A, X, Y
.proc interpret
        lda DATA
        and #%01100000
        beq control_code
        lda DATA
        cmp #Char::PI
        bne convert
        lda #Char::PI_KEY
convert:
        translate screen_code_blocks
        jsr track_quotes
        ldx RVS
        beq put_and_advance
        ora #REVERSED
.endproc                        ; falls through

; Writes a screen code in the text colour and moves on. A one-row line grows to take it.
; In:       A = screen code
; Clobbers: A, X, Y
.proc put_and_advance
        ldx INSRT
        beq put
        dec INSRT
put:    ldx COLOR
        jsr put_cell
        cpy LNMX
        bcs at_end
        jmp step_right

at_end: lda LNMX
        cmp #LONG_LINE_END
        bcc grow
        jmp start_next_line

grow:   lda AUTODN
        jsr grow_line
        ldy PNTR
        jmp step_right
.endproc

; The block of screen codes for each block of 32 PETSCII codes. Blocks 0 and 4 are the controls.
screen_code_blocks:
        .byte $00, $20, $00, $40, $00, $60, $40, $60
