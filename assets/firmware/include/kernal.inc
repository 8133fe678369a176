; The KERNAL's official interface. kernal/jump_table.s defines the calls.

.global CINT, IOINIT, RAMTAS, RESTOR, VECTOR, SETMSG, SECOND, TKSA, MEMTOP, MEMBOT
.global SCNKEY, SETTMO, ACPTR, CIOUT, UNTLK, UNLSN, LISTEN, TALK, READST, SETLFS
.global SETNAM, OPEN, CLOSE, CHKIN, CHKOUT, CLRCHN, CHRIN, CHROUT, LOAD, SAVE
.global SETTIM, RDTIM, STOP, GETIN, CLALL, UDTIM, SCREEN, PLOT, IOBASE

.enum Device
        KEYBOARD
        TAPE
        RS232
        DISPLAY
        FIRST_SERIAL
.endenum

; What a file call leaves in A when it returns with carry set.
.enum IoError
        BREAK
        TOO_MANY_FILES
        FILE_OPEN
        FILE_NOT_OPEN
        FILE_NOT_FOUND
        DEVICE_NOT_PRESENT
        NOT_INPUT_FILE
        NOT_OUTPUT_FILE
        MISSING_FILE_NAME
        ILLEGAL_DEVICE
.endenum

; Bits of STATUS.
.scope Status
        WRITE_TIMEOUT   = %00000001
        READ_TIMEOUT    = %00000010
        MISMATCH        = %00010000
        END_OF_FILE     = %01000000
        NO_DEVICE       = %10000000
.endscope

; Bits of MSGFLG.
.scope Messages
        ERRORS          = %01000000
        PROGRESS        = %10000000
.endscope
