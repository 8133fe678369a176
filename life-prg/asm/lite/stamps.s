; The six patterns. life.mk makes the included files from assets/patterns.

        .include "lite.inc"

        .export stamp
        .import wrap, cursor_row, cursor_column, point_at_row
        .importzp row_pointer

; A pattern is its width and height, a row and a column for each live cell, and END.
END = $FF

.macro cells string
        .repeat .strlen(string), column
        .if .strat(string, column) = 'O'
        .byte rows, column
        .endif
        .endrepeat
        rows    .set rows + 1
        columns .set .max(columns, .strlen(string))
.endmacro

.macro begin_pattern name
.proc name
        rows    .set 0
        columns .set 0
        .byte <width, <height
.endmacro

.macro end_pattern
        .byte END
        width  = columns
        height = rows
.endproc
.endmacro

; Adds a pattern to the world, centred on the cursor. It goes across edges that are joined, and
; moves away from those that are not, so it is always whole.
; In:       X = the pattern, from 0
; Clobbers: A, X, Y, row_pointer
.proc stamp
        ldy starts,x
        lda cursor_column
        ldx #COLUMNS
        jsr place
        sta left
        lda cursor_row
        ldx #WORLD_ROWS
        jsr place
        sta top

next:   lda patterns,y
        bmi done
        clc
        adc top
        cmp #WORLD_ROWS
        bcc :+
        sbc #WORLD_ROWS
:       tax
        jsr point_at_row
        lda patterns + 1,y
        clc
        adc left
        cmp #COLUMNS
        bcc :+
        sbc #COLUMNS
:       sty index
        tay
        lda #1
        sta (row_pointer),y
        ldy index
        iny
        iny
        bne next
done:   rts
.endproc

; Finds where a pattern starts along one axis.
; In:       A = the cursor, X = the world's extent, Y = index of the pattern's extent
; Out:      A = the start, inside the world; Y is one further
; Clobbers: X
.proc place
        stx extent
        sta centre
        lda patterns,y
        lsr a
        eor #$FF                ; centre minus half the pattern
        sec
        adc centre
        ldx wrap
        beq confine
        tax
        bpl done
        clc
        adc extent
        jmp done

confine:
        tax
        bpl :+
        lda #0
:       clc
        adc patterns,y
        cmp extent
        bcc :+
        lda extent
:       sec
        sbc patterns,y
done:   iny
        rts
.endproc

        .rodata
patterns:
        begin_pattern blinker
        .include "blinker.inc"
        end_pattern
        begin_pattern glider
        .include "glider.inc"
        end_pattern
        begin_pattern pulsator
        .include "pulsator.inc"
        end_pattern
        begin_pattern train
        .include "train.inc"
        end_pattern
        begin_pattern shuttle
        .include "shuttle.inc"
        end_pattern
        begin_pattern gun
        .include "gun.inc"
        end_pattern
        .assert * - patterns <= 256, error, "one index must reach all patterns"

starts: .byte blinker - patterns, glider - patterns, pulsator - patterns
        .byte train - patterns, shuttle - patterns, gun - patterns
        .assert * - starts = STAMPS, error, "each stamp key needs a pattern"

        .bss
left:   .res 1
top:    .res 1
centre: .res 1
extent: .res 1
index:  .res 1
