; Eight moving multicolour sprites, reused four times a frame, over a bitmap that is being
; repainted, with colour splits and both collision registers read.

.include "load.inc"

FIRST_LINE      = 40
LAST_LINE       = 220
BAND_HEIGHT     = 50
SHAPE           = (BITMAP + 64) / 64

.proc start
        lda #$18                ; the bitmap at $2000; multicolour, 40 columns
        sta VIC_VIDEO_ADR
        sta VIC_CTRL2
        lda #$FF
        sta VIC_SPR_ENA
        sta VIC_SPR_MCOLOR
        lda #%10101010
        sta VIC_SPR_BG_PRIO
        sta VIC_SPR_EXP_X
        ldx #7
        lda #SHAPE
:       sta POINTERS,x
        dex
        bpl :-
        take_over move_sprites, FIRST_LINE

paint:  ldx #0
        lda #>BITMAP
        sta store + 2
:       txa
        eor frame
        eor store + 2
store:  sta BITMAP,x
        inx
        bne :-
        inc store + 2
        lda store + 2
        cmp #>(BITMAP + 8000)
        bne :-
        beq paint
.endproc

; Puts the sprites just below the beam, and comes back a band later.
.proc move_sprites
        pha
        txa
        pha
        inc VIC_BORDERCOLOR
        ldx #14
:       lda VIC_HLINE
        clc
        adc #8
        sta VIC_SPR0_Y,x
        txa
        .repeat 4
        asl a
        .endrepeat
        adc frame
        sta VIC_SPR0_X,x
        dex
        dex
        bpl :-
        lda SPRITE_HITS
        ora GRAPHICS_HITS
        sta VIC_BG_COLOR0
        lda line
        clc
        adc #BAND_HEIGHT
        cmp #LAST_LINE
        bcc :+
        inc frame
        lda #FIRST_LINE
:       sta line
        sta VIC_HLINE
        dec VIC_BORDERCOLOR
        asl VIC_IRR
        pla
        tax
        pla
        rti
.endproc

line:   .byte FIRST_LINE
frame:  .byte 0
