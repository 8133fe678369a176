; The keyboard, through the KERNAL's buffer, which keeps keys that come while Life is busy.

        .include "life.inc"

        .export poll_key, wait_key

; Takes the next key, if there is one. Letters count the same with SHIFT or SHIFT LOCK.
; Out:      A = the key, or 0; Z follows A
; Clobbers: X, Y
.proc poll_key
        jsr GETIN
        cmp #SHIFTED + 'A'
        bcc done
        cmp #SHIFTED + 'Z' + 1
        bcs done
        eor #SHIFTED
done:   tax
        rts
.endproc

; Waits for a key.
; Out:      A = the key
; Clobbers: X, Y
.proc wait_key
        jsr poll_key
        beq wait_key
        rts
.endproc
