; An FLI picture: every line is made a bad line, with a video matrix of its own.

.include "load.inc"

FIRST_LINE      = 51
LINES           = 196           ; up to the last line that can be a bad one
SECOND_HALF     = $08           ; for VIC_VIDEO_ADR: the bitmap at $2000

.proc start
        take_over picture, FIRST_LINE - 1
        jmp *
.endproc

; The first bad line stops the processor, and from then on each line leaves it 23 cycles: the
; write to YSCROLL falls in cycle 14 of the next.
.proc picture
        lda #FIRST_LINE
:       cmp VIC_HLINE
        bne :-
        .repeat ::LINES, row
        lda #(row & 7) << 4 | SECOND_HALF
        sta VIC_VIDEO_ADR
        lda #row & 15
        sta VIC_BG_COLOR0
        nop
        bit CPU_PORT
        lda #BITMAP_MODE | (FIRST_LINE + 1 + row) & 7
        sta VIC_CTRL1
        .endrepeat
        lda #BITMAP_MODE | FIRST_LINE & 7
        sta VIC_CTRL1
        asl VIC_IRR
        rti
.endproc
