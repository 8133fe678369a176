; The KERNAL's progress and error messages, which MSGFLG switches on.

.include "firmware.inc"

.export announce_load, announce_save, announce_search, device_not_present, file_not_found
.export file_not_open, file_open, illegal_device, missing_file_name, not_input_file
.export not_output_file, too_many_files

.segment "MESSAGES"
texts:
error:          .byte Char::RETURN, "I/O ERROR #", 0
searching:      .byte Char::RETURN, "SEARCHING FOR ", 0
loading:        .byte Char::RETURN, "LOADING", 0
verifying:      .byte Char::RETURN, "VERIFYING", 0
saving:         .byte Char::RETURN, "SAVING ", 0

; In:       Y = offset of a text in `texts`
; Clobbers: A, Y
.proc print_text
next:   lda texts,y
        beq done
        jsr CHROUT
        iny
        bne next                ; always
done:   rts
.endproc

entry $F5AF
; The three announcements clobber A and Y.
.proc announce_search
        ldy #searching - texts
.endproc                        ; falls through

; In:       Y = offset of the text that goes before the file name
.proc announce_file
        bit MSGFLG
        bpl done
        jsr print_text
        ldy #0
next:   cpy FNLEN
        beq done
        lda (FNADR),y
        jsr CHROUT
        iny
        bne next                ; always
done:   rts
.endproc

entry $F5D2
.proc announce_load
        jmp announce_load_or_verify
.endproc

entry $F68F
.proc announce_save
        ldy #saving - texts
        jmp announce_file
.endproc

.segment "MESSAGES"
.proc announce_load_or_verify
        bit MSGFLG
        bpl print_text::done
        ldy #loading - texts
        lda VERCK
        beq print_text
        ldy #verifying - texts
        bne print_text          ; always
.endproc

; Defines an exit that fails with `code`, and runs on past the following ones.
.macro error_exit name, code
name:   lda #code
        skip_two_bytes
.endmacro

; The ways for a file call to fail. Each resets the channels.
; Out:      carry set, A = IoError
; Clobbers: X, Y
entry $F6FB
        error_exit too_many_files, IoError::TOO_MANY_FILES
        error_exit file_open, IoError::FILE_OPEN
        error_exit file_not_open, IoError::FILE_NOT_OPEN
        error_exit file_not_found, IoError::FILE_NOT_FOUND
        error_exit device_not_present, IoError::DEVICE_NOT_PRESENT
        error_exit not_input_file, IoError::NOT_INPUT_FILE
        error_exit not_output_file, IoError::NOT_OUTPUT_FILE
        error_exit missing_file_name, IoError::MISSING_FILE_NAME
        pin_table $F6FB, $F710
        pin $F713
illegal_device:
        lda #IoError::ILLEGAL_DEVICE
        pha
        jsr CLRCHN
        bit MSGFLG
        bvc quiet
        ldy #error - texts
        jsr print_text
        pla
        pha
        ora #'0'
        jsr CHROUT
quiet:  pla
        sec
        rts
