; Moving rows: scrolling up, and making room for a line's second row.

.include "firmware.inc"
.include "editor.inc"
.include "keyboard.inc"

.export grow_line, scroll_from_last_row
.import blank_rows_from, clear_row, point_at_row, row_low, row_page, start_line, wait_1ms

entry $E8EA
; Scrolls the top logical line off the screen. TBLX ends one row further on in the text, so
; from the last row it reaches the first blank one. Holding CTRL slows the scrolling.
; Out:      X = TBLX; PNT and USER point at the last row
; Clobbers: A, Y
.proc scroll_up
        ldy #0
        inc TBLX
measure:
        dec TBLX
        dec LXSP
        iny
        ldx LDTB1,y
        bpl measure

        ldx #0
next:   jsr copy_row
        inx
        iny
        cpy #SCREEN_ROWS
        bcc next
        jsr blank_rows_from

        lda #STOP_COLUMN
        sta CIA1_PRA
        lda CIA1_PRB
        cmp #CTRL_ALONE
        bne done
        PAUSE_MS = 450
        ldy #PAUSE_MS / 2
pause:  jsr wait_1ms
        jsr wait_1ms
        dey
        bne pause
        sty NDX
done:   ldx TBLX
        rts
.endproc

; As `scroll_up`, for a cursor that is leaving the bottom of the screen.
.proc scroll_from_last_row
        lda #LAST_ROW
        sta TBLX
        bne scroll_up           ; always
.endproc

; Gives the cursor's one-row line a second row. The cursor keeps its place in the text.
; In:       Z set to take over the row below as it is, clear to push it down first
; Clobbers: A, X, Y
.proc grow_line
        php
        ldx TBLX
        cpx #LAST_ROW
        bcc has_row_below
        plp
        jsr scroll_from_last_row
        dec TBLX
        bpl join                ; always

has_row_below:
        inx
        plp
        beq join
        ldx #LAST_ROW
        ldy #LAST_ROW - 1
push:   cpy TBLX
        beq vacated
        jsr copy_row
        dex
        dey
        bpl push                ; always
vacated:
        jsr clear_row

join:   asl LDTB1,x             ; X is the second row
        lsr LDTB1,x
        inx
        jsr start_line
        lda #LONG_LINE_END
        sta LNMX
        ldx TBLX
        lda LDTB1,x
        bmi point               ; only a program that set TBLX itself leaves it on a second row
        dex
point:  jmp point_at_row
.endproc

; Copies a row's characters, its colours and whether it starts a line.
; In:       Y = source row, X = destination row; both are kept
; Clobbers: A, PNT, USER
.proc copy_row
        characters = SAL
        colours = EAL

        .repeat 4, byte         ; programs expect the end of their last LOAD to survive
        lda SAL + byte
        pha
        .endrepeat
        lda LDTB1,y
        eor LDTB1,x
        and #LINE_START
        eor LDTB1,x
        sta LDTB1,x

        jsr point_at_row
        lda row_low,y
        sta characters
        sta colours
        lda row_page,y
        ora HIBASE
        sta characters+1
        lda row_page,y
        ora #>COLOUR_RAM
        sta colours+1

        sty TLNIDX
        ldy #LAST_COLUMN
next:   .repeat 4
        lda (characters),y
        sta (PNT),y
        lda (colours),y
        sta (USER),y
        dey
        .endrepeat
        bpl next
        ldy TLNIDX

        .repeat 4, byte
        pla
        sta SAL + 3 - byte
        .endrepeat
        rts
.endproc
