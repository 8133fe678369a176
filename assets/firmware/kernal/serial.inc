; Bytes sent under ATN on the serial bus.

.scope Command
        LISTEN          = $20   ; plus the device
        UNLISTEN        = $3F
        TALK            = $40   ; plus the device
        UNTALK          = $5F
        CHANNEL         = $60   ; plus the channel, as are the next two
        CLOSE           = $E0
        OPEN            = $F0
.endscope

LOAD_CHANNEL    = 0
SAVE_CHANNEL    = 1
