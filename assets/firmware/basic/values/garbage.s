; The garbage collector.
;
; The heap holds bare text, so only the descriptors tell what is alive. The collector takes the
; heap from the top in windows, as large as the free stack can map at one bit per address: about
; 1 KB. One pass over the descriptors marks where each string in the window starts, and threads
; it: its first two characters change places with a pointer to its descriptor. A sweep of the map
; then moves the strings up in order and puts the characters back.
;
; A string of one character has no room for the pointer. It waits in its descriptor, as an
; address in page 0, and a last pass over that page gives it a new place.

.include "values.inc"

SMALLEST_MAP    = 4             ; bytes, when the stack is nearly full

descriptor      = INDEX1
text            = INDEX2
window          = TEMPF1        ; word: its lowest address
window_end      = TEMPF1 + 2    ; word
old_bottom      = TEMPF1 + 4    ; word: FRETOP before the collection
next_array      = TEMPF1 + 6    ; word
map             = TEMPF1 + 8    ; word: on the stack
map_size        = RESHO
marked          = RESHO + 1     ; non-zero: the map is not empty
waiting         = RESHO + 2     ; non-zero: there are strings of one character to place
map_index       = RESHO + 3
bits            = RESHO + 4

entry $B526
; Moves the live strings to the top of memory and sets FRETOP.
; Clobbers: A, X, Y, INDEX1, INDEX2, RESHO, TEMPF1 to LOWTR
.proc collect_garbage
        ldx #1
start:  lda FRETOP,x
        sta old_bottom,x
        lda MEMSIZ,x
        sta FRETOP,x
        sta window,x
        dex
        bpl start

        tsx
        txa
        sec
        sbc #STACK_RESERVE + SMALLEST_MAP
        bcs :+
        lda #0
:       clc
        adc #SMALLEST_MAP
        sta map_size
        tax
        lda #0
        sta waiting
clear:  pha
        dex
        bne clear
        tsx
        inx
        stx map
        lda #>STACK
        sta map+1

next_window:
        lda old_bottom
        cmp window
        lda old_bottom+1
        sbc window+1
        bcs finish
        copy_word window, window_end
        lda map_size
        jsr map_offset
        sec
        lda window
        sbc text
        tax
        lda window+1
        sbc text+1
        tay
        bcc last
        cpx old_bottom
        sbc old_bottom+1
        bcs placed
last:   ldx old_bottom
        ldy old_bottom+1
placed: stx window
        sty window+1
        jsr visit_descriptors
        lda marked
        beq next_window
        jsr sweep
        jmp next_window

finish: lda map
        clc
        adc map_size
        tax
        dex
        txs
        lda waiting
        bne page_zero
        rts
page_zero:
        ldx #0
        stx window
        stx window+1
        stx window_end
        inx
        stx window_end+1
        jmp visit_descriptors
.endproc

; Out:      text = the addresses that A bytes of the map stand for
.proc map_offset
        ldx #0
        stx text+1
        .repeat 3
        asl a
        rol text+1
        .endrepeat
        sta text
        rts
.endproc

.segment "GARBAGE_VISIT"
; Calls `visit` for the temporaries, the string variables and the elements of string arrays.
.proc visit_descriptors
        lda #0
        sta marked
        sta descriptor+1
        lda #TEMPST
temporary:
        sta descriptor
        cmp TEMPPT
        bcs scalars
        jsr visit
        lda descriptor
        clc
        adc #DESCRIPTOR_SIZE
        bne temporary

scalars:
        copy_word VARTAB, descriptor
scalar: lda descriptor
        cmp ARYTAB
        lda descriptor+1
        sbc ARYTAB+1
        bcs array
        jsr names_a_string
        php
        lda #NAME_SIZE
        jsr advance
        plp
        bpl :+
        jsr visit
:       lda #VARIABLE_SIZE - NAME_SIZE
        jsr advance
        jmp scalar

array_done:
        copy_word next_array, descriptor
array:  lda descriptor
        cmp STREND
        lda descriptor+1
        sbc STREND+1
        bcs done
        ldy #Array::size
        lda (descriptor),y
        adc descriptor
        sta next_array
        iny
        lda (descriptor),y
        adc descriptor+1
        sta next_array+1
        jsr names_a_string
        bpl array_done
        ldy #Array::rank
        lda (descriptor),y
        asl a
        adc #.sizeof(Array)
        jsr advance

        ldy #2                  ; most elements are turned away by the page of their text
element:
        lda (descriptor),y
        cmp window+1
        bcc next
        cmp window_end+1
        beq near
        bcs next
near:   jsr visit
        ldy #2
next:   lda #DESCRIPTOR_SIZE
        add_to_word descriptor
        cmp next_array
        bne element
        lda descriptor+1
        cmp next_array+1
        bcc element
        bcs array_done

advance:
        add_to_word descriptor
done:   rts

names_a_string:                 ; N set if the name at `descriptor` does
        ldy #0
        lda (descriptor),y
        eor #NAME_FLAG
        iny
        and (descriptor),y
        rts
.endproc

.segment "GARBAGE_MARK"
; Threads and marks the string of `descriptor`, if it starts in the window.
.proc visit
        ldy #1
        lda (descriptor),y
        sta text
        cmp window_end
        iny
        lda (descriptor),y
        sta text+1
        sbc window_end+1
        bcs done
        lda text
        sec
        sbc window
        sta map_index
        lda text+1
        sbc window+1
        bcc done
        tax                     ; with map_index, its offset in the window
        ldy #0
        lda (descriptor),y
        beq done
        cmp #1
        beq single
        lda window+1
        beq done                ; a program has pointed this string at page 0
        sta marked

        txa
        ldx map_index
        .repeat 3
        lsr a
        ror map_index
        .endrepeat
        txa
        and #7
        tax
        lda masks,x
        ldy map_index
        ora (map),y
        sta (map),y

        ldy #1
thread: lda (text),y
        iny
        sta (descriptor),y
        dey
        lda descriptor,y
        sta (text),y
        dey
        bpl thread
done:   rts

single: ldx window+1
        beq place
        sta waiting
        lda (text),y
        jmp point

place:  lda FRETOP
        bne :+
        dec FRETOP+1
:       dec FRETOP
        lda text
        sta (FRETOP),y
        lda FRETOP
        ldy FRETOP+1
point:  sty text+1              ; the descriptor gets the address in A/Y
        ldy #1
        sta (descriptor),y
        iny
        lda text+1
        sta (descriptor),y
        rts

masks:  .byte $01, $02, $04, $08, $10, $20, $40, $80
.endproc

.segment "GARBAGE_SWEEP"
; Moves the marked strings to FRETOP, highest first, and leaves the map empty.
.proc sweep
        ldy map_size
next:   dey
        lda (map),y
        bne group
more:   tya
        bne next
        rts

group:  sta bits
        lda #0
        sta (map),y
        sty map_index
        iny
        tya
        jsr map_offset
        clc
        adc window
        sta text
        lda text+1
        adc window+1
        sta text+1
address:
        lda text
        bne :+
        dec text+1
:       dec text
        asl bits
        bcc address
        jsr move_string
        lda bits
        bne address
        ldy map_index
        jmp more
.endproc

.segment "GARBAGE_MOVE"
; Unthreads the string at `text` and moves it up to FRETOP.
.proc move_string
        ldy #0
        lda (text),y
        sta descriptor
        iny
        lda (text),y
        sta descriptor+1
        lda FRETOP
        dey
        sec
        sbc (descriptor),y
        sta FRETOP
        bcs :+
        dec FRETOP+1
:       ldy #2
unthread:
        lda (descriptor),y
        tax
        lda FRETOP-1,y
        sta (descriptor),y
        dey
        txa
        sta (text),y
        tya
        bne unthread

        lda (descriptor),y
        tay
copy:   dey
        lda (text),y
        sta (FRETOP),y
        tya
        bne copy
        rts
.endproc
