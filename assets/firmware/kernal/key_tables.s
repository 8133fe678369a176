; The character of each key: alone, with SHIFT, with C= and with CTRL.

.include "firmware.inc"
.include "keyboard.inc"

.export key_tables, plain_keys

entry $EB79
key_tables:
        .word plain_keys, shifted_keys, commodore_keys, control_keys

entry $EB81
plain_keys:
entry $EBC2
shifted_keys:
entry $EC03
commodore_keys:
entry $EC78
control_keys:

; Appends a key to all four tables. Without `control`, it gives nothing with CTRL.
.macro key plain, shifted, commodore, control
        .segment "AT_EB81"
        .byte plain
        .segment "AT_EBC2"
        .byte shifted
        .segment "AT_EC03"
        .byte commodore
        .segment "AT_EC78"
        .ifblank control
        .byte NO_CHARACTER
        .else
        .byte control
        .endif
.endmacro

.macro letter name, graphic
        key name, name | Char::SHIFTED, graphic, name & %11111
.endmacro

.macro modifier flag
        key flag, flag, flag
.endmacro

; Column 0
        key Char::DELETE, Char::INSERT, Char::INSERT
        key Char::RETURN, Char::SHIFT_RETURN, Char::SHIFT_RETURN
        key Char::RIGHT, Char::LEFT, Char::LEFT
        key $88, $8C, $8C       ; f7
        key $85, $89, $89       ; f1
        key $86, $8A, $8A       ; f3
        key $87, $8B, $8B       ; f5
        key Char::DOWN, Char::UP, Char::UP

; Column 1
        key '3', '#', $96, $1C
        letter 'W', $B3
        letter 'A', $B0
        key '4', '$', $97, $9F
        letter 'Z', $AD
        letter 'S', $AE
        letter 'E', $B1
        modifier MOD_SHIFT

; Column 2
        key '5', '%', $98, $9C
        letter 'R', $B2
        letter 'D', $AC
        key '6', '&', $99, $1E
        letter 'C', $BC
        letter 'F', $BB
        letter 'T', $A3
        letter 'X', $BD

; Column 3
        key '7', $27, $9A, $1F
        letter 'Y', $B7
        letter 'G', $A5
        key '8', '(', $9B, $9E
        letter 'B', $BF
        letter 'H', $B4
        letter 'U', $B8
        letter 'V', $BE

; Column 4
        key '9', ')', ')', Char::REVERSE_ON
        letter 'I', $A2
        letter 'J', $B5
        key '0', '0', '0', Char::REVERSE_OFF
        letter 'M', $A7
        letter 'K', $A1
        letter 'O', $B9
        letter 'N', $AA

; Column 5
        key '+', $DB, $A6
        letter 'P', $AF
        letter 'L', $B6
        key '-', $DD, $DC
        key '.', '>', '>'
        key ':', '[', '[', $1B
        key '@', $BA, $A4, $00
        key ',', '<', '<'

; Column 6
        key Char::POUND, $A9, $A8, $1C
        key '*', $C0, $DF
        key ';', ']', ']', $1D
        key Char::HOME, Char::CLEAR, Char::CLEAR
        modifier MOD_SHIFT
        key '=', '=', '=', $1F
        key Char::UP_ARROW, Char::PI_KEY, Char::PI_KEY, $1E
        key '/', '?', '?'

; Column 7
        key '1', '!', $81, $90
        key Char::LEFT_ARROW, Char::LEFT_ARROW, Char::LEFT_ARROW, $06
        modifier MOD_CTRL
        key '2', Char::QUOTE, $95, $05
        key ' ', Char::SHIFT_SPACE, Char::SHIFT_SPACE
        modifier MOD_COMMODORE
        letter 'Q', $AB
        key Char::STOP, Char::RUN, Char::RUN

; NO_KEY
        key NO_CHARACTER, NO_CHARACTER, NO_CHARACTER
