; The start of an 8K cartridge that holds an edition. Edition::rom appends the edition's length
; and the edition.
;
; The editions are BASIC programs that return to READY, so BASIC has to start first. The loader
; lets it, and steps in when it asks for its first line. That takes only documented vectors.

        .include "c64.inc"

IOINIT      = $FF84
RAMTAS      = $FF87
RESTOR      = $FF8A
CINT        = $FF81
STOP        = $FFE1
BASIC_COLD  = $A000
BASIC_WARM  = $A002
IBASIN      = $0324             ; CHRIN's vector
VARTAB      = $2D               ; the end of the BASIC program
KEY_COUNT   = $C6
KEY_BUFFER  = $0277
BASIC_START = $0801
source      = $FB
target      = $FD

        .addr cold_start, warm_start
        .byte 'C' | SHIFTED, 'B' | SHIFTED, 'M' | SHIFTED, "80"

.proc cold_start
        jsr IOINIT
        jsr RAMTAS
        jsr RESTOR
        jsr CINT
        lda #<first_line
        sta IBASIN
        lda #>first_line
        sta IBASIN + 1
        cli
        jmp (BASIC_COLD)
.endproc

; The KERNAL leaves every NMI to a cartridge, with A, X and Y on the stack. This one does what the
; KERNAL would: with RUN/STOP, RESTORE returns to BASIC.
.proc warm_start
        jsr STOP
        bne resume
        jsr RESTOR
        jsr IOINIT
        jsr CINT
        jmp (BASIC_WARM)
resume: pla
        tay
        pla
        tax
        pla
        rti
.endproc

; Stands in for CHRIN once: copies the edition to RAM and types RUN.
; Keeps: X, in which BASIC counts the line's characters
.proc first_line
        txa
        pha
        jsr RESTOR
        lda #<edition
        sta source
        lda #>edition
        sta source + 1
        lda #<BASIC_START
        sta target
        clc
        adc length
        sta VARTAB
        lda #>BASIC_START
        sta target + 1
        adc length + 1
        sta VARTAB + 1

        ldx length + 1          ; whole pages: what follows the edition does no harm
        ldy #0
copy:   lda (source),y
        sta (target),y
        iny
        bne copy
        inc source + 1
        inc target + 1
        dex
        bpl copy

        ldx #RUN_LENGTH
        stx KEY_COUNT
type:   lda run - 1,x
        sta KEY_BUFFER - 1,x
        dex
        bne type
        pla
        tax
        jmp (IBASIN)
.endproc

run:    .byte "RUN", KEY_RETURN
RUN_LENGTH = * - run

length  = *
edition = length + 2
