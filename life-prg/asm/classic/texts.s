; What the classic edition says about itself.

        .include "life.inc"
        .include "text.inc"

        .export edition_name, edition_help

.macro section row, heading
        at row, 2
        ink HEADING_INK
        text heading
.endmacro

.macro entry row, keys, effect
        shortcut row, 3, keys, 12, effect
.endmacro

        .rodata
edition_name:
        centred 11, "CLASSIC EDITION"
        end_text

edition_help:
        ink WHITE
        centred 0, " HELP "
        section 2, "START MENU"
        entry 3, "1 2", "SHOOTER, OSCILLATORS"
        entry 4, "3 4", "EMPTY, RANDOM COLONY"
        entry 5, "5 6", "LOAD A COLONY, QUIT"
        entry 6, "E", "EDIT THE LAST COLONY"
        section 8, "EDITOR"
        entry 9, "CURSOR", "MOVE"
        entry 10, "SPACE", "TOGGLE THE CELL"
        entry 11, "C R", "CLEAR, FILL AT RANDOM"
        entry 12, "Q", "SAVE IF YOU WISH, SIMULATE"
        entry 13, "H", "HELP"
        section 15, "SIMULATOR"
        entry 16, "ANY KEY", "START: IT OPENS PAUSED"
        entry 17, "P", "PAUSE"
        entry 18, "E", "EDIT THIS GENERATION"
        entry 19, "M Q", "START MENU, QUIT"
        entry 20, "H", "HELP"
        end_text
