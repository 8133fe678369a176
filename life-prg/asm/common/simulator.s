; The simulator: runs the edition's next_generation on the screen, and obeys keys in between.

        .include "life.inc"
        .include "text.inc"

        .export simulator
        .import poll_key, confirm, confirm_quit, show_help, menu, editor, quit
        .import show_colony, capture_colony, next_generation

; Opens paused on the packed colony. Jump here; do not call.
.proc simulator
        lda #0
        sta running
redraw: ldax simulator_look
        jsr show_colony

next:   ldx running             ; the colony fills the screen, so the border tells the state
        lda borders,x
        sta VIC_BORDER
        jsr poll_key
        bne obey
        lda running
        beq next
        jsr next_generation
        jmp next

obey:   on_key 'E', edit
        on_key 'H', help
        on_key 'M', leave
        on_key 'Q', finish
        ldx running
        beq resume
        cmp #'P'
        bne next
        dec running
        beq next
resume: inc running
        bne next

edit:   jsr capture_colony
        jmp editor

help:   jsr capture_colony
        jsr show_help
        jmp redraw

leave:  ldax menu_question
        jsr confirm
        bcc next
        jsr capture_colony
        jmp menu

finish: jsr confirm_quit
        jcc next
        jsr capture_colony
        jmp quit
.endproc

        .rodata
simulator_look: .byte EMPTY, LIVE, LIGHT_GREEN, LIGHT_GREEN
borders:        .byte BROWN, DARK_GREY          ; paused, running
menu_question:  message "BACK TO THE START MENU?"

        .bss
running: .res 1                 ; 0 or 1
