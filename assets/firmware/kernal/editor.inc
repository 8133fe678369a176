; The screen is a column of logical lines, each one or two rows long.

LAST_ROW        = SCREEN_ROWS - 1
LAST_COLUMN     = SCREEN_COLUMNS - 1
LONG_LINE_END   = 2 * SCREEN_COLUMNS - 1

LINE_START      = %10000000     ; in LDTB1
REVERSED        = %10000000     ; in a screen code
BLANK           = $20           ; the screen code of a space

; PETSCII and screen codes differ only in the order of their blocks of 32. This replaces the top
; three bits of A by their entry in `blocks`.
; Clobbers: X, Y
.macro translate blocks
        tay
        rol a
        rol a
        rol a
        rol a
        and #%111
        tax
        tya
        and #%11111
        ora blocks,x
.endmacro
