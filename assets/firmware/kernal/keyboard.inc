; A key's matrix code is eight times its column (port A) plus its row (port B).

NO_KEY          = 64
NO_CHARACTER    = $FF           ; in a key table

; Bits of SHFLAG, which are also what the key tables hold for these keys.
MOD_SHIFT       = %001
MOD_COMMODORE   = %010
MOD_CTRL        = %100

; Column 7 stays selected between scans, so that one read of port B finds these keys.
STOP_COLUMN     = %01111111
STOP_ALONE      = %01111111
CTRL_ALONE      = %11111011
