; Everything that the sources of both ROMs share.

.include "hardware.inc"
.include "kernal.inc"
.include "layout.inc"
.include "petscii.inc"
.include "variables.inc"
