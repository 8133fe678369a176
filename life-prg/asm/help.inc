; The help page that classic and turbo share.

.macro section row, heading
        at row, 2
        ink HEADING_INK
        text heading
.endmacro

.macro entry row, keys, effect
        shortcut row, 3, keys, 12, effect
.endmacro

; Rows 0 to 19.
.macro shared_help
        ink WHITE
        centred 0, " HELP "
        section 1, "START MENU"
        entry 2, "1 2", "SHOOTER, OSCILLATORS"
        entry 3, "3 4", "EMPTY, RANDOM COLONY"
        entry 4, "5 6", "LOAD A COLONY, QUIT"
        entry 5, "E", "EDIT THE LAST COLONY"
        section 7, "EDITOR"
        entry 8, "CURSOR", "MOVE"
        entry 9, "SPACE", "TOGGLE THE CELL"
        entry 10, "C R", "CLEAR, FILL AT RANDOM"
        entry 11, "Q", "SAVE IF YOU WISH, SIMULATE"
        entry 12, "H", "HELP"
        section 14, "SIMULATOR"
        entry 15, "ANY KEY", "START: IT OPENS PAUSED"
        entry 16, "P", "PAUSE"
        entry 17, "E", "EDIT THIS GENERATION"
        entry 18, "M Q", "START MENU, QUIT"
        entry 19, "H", "HELP"
.endmacro
