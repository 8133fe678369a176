; Starts a .prg: the load address, and a BASIC line that calls the code that follows the macro.
.macro basic_line number
        .local first, last
        .segment "LOADADDR"
        .addr first
        .segment "STARTUP"
first:  .addr last
        .word number
        .byte $9E, "2061", 0    ; SYS
last:   .addr 0
        .assert * = 2061, lderror, "the BASIC line calls the wrong address"
.endmacro
