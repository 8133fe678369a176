; Classic's side of the simulator: nothing to prepare, and no keys of its own.
; common/simulator.s has the contracts.

        .export edition_start, edition_open, edition_key, edition_pause, edition_run
        .import next_generation, wait_key

edition_start = nothing
edition_open  = nothing
edition_key   = nothing
edition_pause = wait_key
edition_run   = next_generation

; Out:      carry clear
.proc nothing
        clc
        rts
.endproc
