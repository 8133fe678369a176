; The engine's tables, each indexed by a byte of cells and made at start-up.

        .include "turbo.inc"

        .export make_tables, make_edge_tables, cell_codes, from_left, from_right, bit_counts
        .import wrap

; Clobbers: A, X, Y
.proc make_tables
        ldx #0
next:   lda #0
        sta bit_counts,x
        txa
        .repeat 8, position
        lsr a
        ldy #EMPTY
        bcc :+
        ldy #LIVE
        inc bit_counts,x
:       pha
        tya
        sta cell_codes + position * 256,x
        pla
        .endrepeat
        inx
        jne next
        .assert * = make_edge_tables, error, "make_tables must run into make_edge_tables"
.endproc

; Makes the tables that depend on `wrap`: shifts when it is off, rotations when it is on.
; Clobbers: A, X
.proc make_edge_tables
        ldx #0
next:   txa
        and wrap
        asl a
        txa
        rol a
        sta from_left,x
        txa
        and wrap
        lsr a
        txa
        ror a
        sta from_right,x
        inx
        bne next
        rts
.endproc

        .segment "TABLES"
cell_codes: .res 8 * 256        ; for each bit, its screen code
from_left:  .res 256            ; by a row's last byte: the left neighbours of its first
from_right: .res 256            ; by its first byte: the right neighbours of its last
bit_counts: .res 256
        .assert * <= $8000, lderror, "turbo must leave room for a cartridge"
