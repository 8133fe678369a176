; Printing a character on the screen.

.include "firmware.inc"
.include "editor.inc"

.export screen_write, track_quotes
.import carriage_return, grow_line, obey_control, put_cell, start_next_line, step_right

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
        lda DATA
        and #<~Char::SHIFTED
        cmp #Char::RETURN
        beq new_line
        lda DATA
        ldx INSRT
        beq not_inserting
        cmp #Char::INSERT
        bne show
not_inserting:
        ldx QTSW
        beq obey
        cmp #Char::DELETE
        bne show
obey:   jmp obey_control

new_line:
        jmp carriage_return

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
        asl a                   ; the top three bits choose a block of 32 codes
        rol a
        rol a
        rol a
        and #%111
        tax
        lda screen_code_offsets,x
        cmp #CONTROLS
        beq control_code
        clc
        adc DATA
        cmp #PI_BY_OFFSET
        bne converted
        cpx #%111
        bne converted
        lda #PI_SCREEN_CODE
converted:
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

CONTROLS        = 1             ; marks the blocks that have no screen codes
PI_BY_OFFSET    = $7F           ; where its block's offset would put Char::PI
PI_SCREEN_CODE  = $5E

; What to add to each block of 32 PETSCII codes to get screen codes.
screen_code_offsets:
        .lobytes CONTROLS, $00, -$40, -$20, CONTROLS, -$40, -$80, -$80
