; What the loads share. They are built with cl65's c64-asm.cfg, which adds the BASIC line.

.include "c64.inc"

CPU_PORT        = $01
RAM_AND_IO      = $35
IRQ_VECTOR      = $FFFE
ALL_SOURCES_OFF = $7F
POINTERS        = $07F8
SPRITE_HITS     = $D01E
GRAPHICS_HITS   = $D01F
BITMAP          = $2000
BITMAP_MODE     = $38           ; for VIC_CTRL1, without YSCROLL

; Makes `handler` the raster interrupt of `line`, and the only interrupt.
.macro take_over handler, line
        sei
        lda #ALL_SOURCES_OFF
        sta CIA1_ICR
        lda CIA1_ICR
        lda #RAM_AND_IO
        sta CPU_PORT
        lda #<handler
        sta IRQ_VECTOR
        lda #>handler
        sta IRQ_VECTOR + 1
        lda #BITMAP_MODE + 3
        sta VIC_CTRL1
        lda #line
        sta VIC_HLINE
        lda #1
        sta VIC_IMR
        sta VIC_IRR
        cli
.endmacro
