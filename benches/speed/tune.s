; Three voices (a filtered pulse, a sawtooth and noise), played from a raster interrupt.

.include "load.inc"

VOICE_SIZE      = 7
NOTE_FRAMES     = 8
GATE            = $01

.proc start
        ldx #registers_end - registers - 1
:       lda registers,x
        sta SID,x
        dex
        bpl :-
        take_over play, 0
        jmp *
.endproc

; Sweeps pulse width and cutoff in every frame, and strikes a chord every NOTE_FRAMES.
.proc play
        inc frame
        lda frame
        sta SID_PB1Lo
        sta SID_FltHi
        and #NOTE_FRAMES - 1
        cmp #1                  ; carry clear in a note's first frame
        .repeat 3, voice
        lda registers + voice * VOICE_SIZE + 4
        bcc :+
        ora #GATE
:       sta SID_Ctl1 + voice * VOICE_SIZE
        .endrepeat
        lda frame
        lsr a
        lsr a
        lsr a
        and #7
        tax
        .repeat 3, voice
        lda scale + 2 * voice,x
        sta SID_S1Hi + voice * VOICE_SIZE
        .endrepeat
        asl VIC_IRR
        rti
.endproc

;             frequency, pulse width, waveform, envelope
registers:
        .byte $00, $11, $00, $08, $40, $09, $A9
        .byte $00, $15, $00, $00, $20, $29, $89
        .byte $00, $19, $00, $00, $80, $05, $00
        .byte $00, $40, $F1, $1F        ; cutoff; resonance on voice 1; low-pass at full volume
registers_end:

scale:  .byte $11, $13, $15, $17, $1A, $1D, $20, $22, $27, $2B, $2E, $34
frame:  .byte 0
