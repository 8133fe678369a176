; The direct algorithm, in screen memory with no second buffer. A first pass marks the cells that
; will change, in a way that still tells what they are now; a second pass makes the changes.

        .include "life.inc"

        .export next_generation
        .importzp line

DYING   = RING                  ; still counts as live
NEWBORN = SHIFTED_BLANK         ; still counts as empty, and looks it

; Replaces the colony on the screen with its successor.
; Clobbers: A, X, Y, line
.proc next_generation
        jsr mark_changes
        jmp apply_changes
.endproc

; The first pass, from top left to bottom right.
.proc mark_changes
        ldax SCREEN
        stax line
        lda #0
        sta row
next_row:
        lda #0
        sta column
next_cell:
        jsr count_neighbours
        ldy column
        ldx neighbours
        lda (line),y
        cmp #LIVE
        beq live
        cpx #3
        bne unchanged
        lda #NEWBORN
        bne mark
live:   cpx #2
        beq unchanged
        cpx #3
        beq unchanged
        lda #DYING
mark:   sta (line),y
unchanged:
        inc column
        lda column
        cmp #COLUMNS
        bne next_cell
        jsr line_down
        inc row
        lda row
        cmp #ROWS
        bne next_row
        rts
.endproc

; Counts around the cell at row and column. Cells beyond the edge are dead.
; In:       line points at the row, and does again afterwards
; Out:      neighbours
; Clobbers: A, Y
.proc count_neighbours
        lda #0
        sta neighbours
        lda row
        beq beside
        jsr line_up
        jsr count_three
        jsr line_down
beside: jsr count_sides
        lda row
        cmp #ROWS - 1
        beq done
        jsr line_down
        jsr count_three
        jsr line_up
done:   rts
.endproc

; Counts the cell at column Y of the line, if it is live in this generation.
.macro count_cell
        .local live, done
        lda (line),y
        cmp #LIVE
        beq live
        cmp #DYING
        bne done
live:   inc neighbours
done:
.endmacro

; Counts the line's cell at the column, then goes on to those on either side.
; Clobbers: A, Y
.proc count_three
        ldy column
        count_cell
        .assert * = count_sides, error, "count_three must run into count_sides"
.endproc

; Counts the line's cells to the left and the right of the column.
; Clobbers: A, Y
.proc count_sides
        ldy column
        beq right
        dey
        count_cell
right:  ldy column
        iny
        cpy #COLUMNS
        beq done
        count_cell
done:   rts
.endproc

; Clobbers: A
.proc line_up
        lda line
        sec
        sbc #COLUMNS
        sta line
        bcs done
        dec line + 1
done:   rts
.endproc

; Clobbers: A
.proc line_down
        lda line
        clc
        adc #COLUMNS
        sta line
        bcc done
        inc line + 1
done:   rts
.endproc

; The second pass.
.proc apply_changes
        ldax SCREEN
        stax line
        ldx #ROWS
next_row:
        ldy #COLUMNS - 1
next_cell:
        lda (line),y
        cmp #DYING
        beq die
        cmp #NEWBORN
        bne unchanged
        lda #LIVE
        bne change
die:    lda #EMPTY
change: sta (line),y
unchanged:
        dey
        bpl next_cell
        jsr line_down
        dex
        bne next_row
        rts
.endproc

        .bss
row:        .res 1
column:     .res 1
neighbours: .res 1
