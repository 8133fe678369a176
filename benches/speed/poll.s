; A hard case for lazy mode: eight tall sprites over a full screen, and a program that reads their
; collisions with it as often as it can.

.include "load.inc"

SCREEN          = $0400
SHAPE           = $0340
SOLID           = $A0           ; the screen code of a filled cell
TOP_LEFT        = 50            ; both X and Y of sprite 0

.proc start
        sei
        ldx #0
        lda #SOLID
:       .repeat 4, page
        sta SCREEN + 256 * page,x
        .endrepeat
        inx
        bne :-

        lda #$FF
        sta VIC_SPR_ENA
        sta VIC_SPR_EXP_Y
        ldx #62
:       sta SHAPE,x
        dex
        bpl :-

        ldy #7
        ldx #14
place:  lda #SHAPE / 64
        sta POINTERS,y
        txa                     ; a diagonal, 16 pixels from sprite to sprite
        .repeat 3
        asl a
        .endrepeat
        adc #TOP_LEFT
        sta VIC_SPR0_X,x
        sta VIC_SPR0_Y,x
        dex
        dex
        dey
        bpl place

:       lda GRAPHICS_HITS
        jmp :-
.endproc
