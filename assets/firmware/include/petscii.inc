; PETSCII codes that have no ASCII spelling. In strings, capitals are the unshifted letters.

.scope Char
        STOP            = $03
        LINE_FEED       = $0A
        RETURN          = $0D
        DOWN            = $11
        REVERSE_ON      = $12
        HOME            = $13
        DELETE          = $14
        RIGHT           = $1D
        QUOTE           = $22
        POUND           = $5C
        UP_ARROW        = $5E
        LEFT_ARROW      = $5F
        RUN             = $83
        SHIFT_RETURN    = $8D
        UP              = $91
        REVERSE_OFF     = $92
        CLEAR           = $93
        INSERT          = $94
        LEFT            = $9D
        SHIFT_SPACE     = $A0
        PI_KEY          = $DE   ; what the key gives; reading the screen turns it into PI
        PI              = $FF

        SHIFTED         = $80   ; the bit that SHIFT adds to a letter or control code
.endscope
