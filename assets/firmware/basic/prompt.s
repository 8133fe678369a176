; A prompt in BASIC's place. It starts machine-code programs, whose first line is SYS n.

.include "firmware.inc"

TOKEN_SYS       = $9E
LINE_HEADER     = 4             ; the link and the line number
MAX_INPUT       = 88
EMPTY_PROGRAM   = 2             ; bytes: a null link

; Prints the text at `text`.
.macro print text
        ldx #text - texts
        jsr print_text
.endmacro

entry $A000
        .word cold_start, warm_start

.segment "BASIC"
; Sets up an empty program in the memory that the KERNAL found, and greets the user.
.proc cold_start
        sec
        jsr MEMTOP
        stx MEMSIZ
        sty MEMSIZ+1
        stx FRETOP
        sty FRETOP+1

        sec
        jsr MEMBOT
        stx TXTTAB
        sty TXTTAB+1
        lda #0
        ldy #EMPTY_PROGRAM
clear:  sta (TXTTAB),y          ; the zero before a program, and its null link
        dey
        bpl clear
        inc TXTTAB              ; free memory starts on a page, so nothing here carries

        ldx #STREND - VARTAB
ends:   lda TXTTAB
        clc
        adc #EMPTY_PROGRAM
        sta VARTAB,x
        lda TXTTAB+1
        sta VARTAB+1,x
        dex
        dex
        bpl ends
        print banner
.endproc                        ; falls through

.proc warm_start
        ldx #$FA                ; the stack as programs find it under the original
        txs
        cli
        jsr CLRCHN
        print ready
        lda #Messages::PROGRESS
        jsr SETMSG
prompt: jsr read_line
        ldx #0
        jsr next_character
        beq prompt
        ldy #0
match:  cmp run_command,y
        bne refuse
        iny
        cmp #0
        beq run
        jsr next_character
        jmp match
.endproc

.proc refuse
        print syntax_error
        jmp warm_start
.endproc

; Calls the address in the program's first line, with the registers of SAREG to SPREG.
.proc run
        ldy #1
        lda (TXTTAB),y
        beq warm_start
        ldy #LINE_HEADER
        jsr program_character
        cmp #TOKEN_SYS
        bne refuse
        jsr read_address
        bcs refuse

        lda #0
        jsr SETMSG
        jsr CLALL
        jsr call
        jmp warm_start

call:   lda SPREG
        pha
        lda SAREG
        ldx SXREG
        ldy SYREG
        plp
        jmp (LINNUM)
.endproc

; Reads a decimal address, which may stand in brackets, from offset Y of the program.
; Out:      LINNUM = the address; carry set if there is none or it is too large
; Clobbers: A, X, Y
.proc read_address
        lda #0
        sta LINNUM
        sta LINNUM+1
bracket:
        jsr program_character
        cmp #'('
        beq bracket
        jsr digit_value
        bcs done

append: sta INDEX               ; INDEX = digit + 10 * LINNUM
        lda #0
        sta INDEX+1
        ldx #10
add:    lda INDEX
        adc LINNUM
        sta INDEX
        lda INDEX+1
        adc LINNUM+1
        sta INDEX+1
        bcs done
        dex
        bne add
        sta LINNUM+1
        lda INDEX
        sta LINNUM
        jsr program_character
        jsr digit_value
        bcc append
        clc
done:   rts
.endproc

; In:       A = character
; Out:      carry clear and A = its value, if it is a digit
.proc digit_value
        eor #'0'
        cmp #10
        rts
.endproc

; Out:      A = the program's next character from offset Y that is no space; Y is past it
.proc program_character
skip:   lda (TXTTAB),y
        iny
        beq done
        cmp #' '
        beq skip
done:   rts
.endproc

; Out:      A = BUF's next character from offset X that is no space, Z set at the end;
;           X is past it
.proc next_character
skip:   inx
        lda BUF-1,x
        cmp #' '
        beq skip
        cmp #0
        rts
.endproc

; Reads a line into BUF and ends it with a zero.
; Clobbers: A, X
.proc read_line
        ldx #0
next:   jsr CHRIN
        cmp #Char::RETURN
        beq done
        cpx #MAX_INPUT
        bcs next
        sta BUF,x
        inx
        bne next                ; always
done:   jsr CHROUT
        lda #0
        sta BUF,x
        rts
.endproc

; In:       X = offset of a text in `texts`
; Clobbers: A, X
.proc print_text
next:   lda texts,x
        beq done
        jsr CHROUT
        inx
        bne next                ; always
done:   rts
.endproc

run_command:    .byte "RUN", 0

texts:
banner:         .byte Char::CLEAR, Char::RETURN
                .byte "            **** LIFE64 ****", Char::RETURN, Char::RETURN
                .byte "    64K RAM SYSTEM  FREE FIRMWARE", Char::RETURN, 0
ready:          .byte Char::RETURN, "READY.", Char::RETURN, 0
syntax_error:   .byte Char::RETURN, "?SYNTAX  ERROR", 0
