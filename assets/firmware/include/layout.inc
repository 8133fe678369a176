; Fixing code to the addresses that programs call.

.feature org_per_seg

; Fails the link unless the next byte is at `address`.
.macro pin address
        .assert * = address, lderror, .sprintf("the entry point $%04X has moved", address)
.endmacro

; Continues at `address`, in the segment AT_xxxx that firmware.cfg places there.
; Code never falls through into an `entry`: there may be padding before it.
.macro entry address
        .segment .sprintf("AT_%04X", address)
        pin address
        .org address            ; lets a branch reach a neighbouring entry
.endmacro

; Skips the next instruction, which must be two bytes long, as the operand of a BIT.
; Clobbers: N, V, Z
.macro skip_two_bytes
        .byte $2C
.endmacro
