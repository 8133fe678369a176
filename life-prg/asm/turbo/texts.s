; What the turbo edition says about itself.

        .include "life.inc"
        .include "text.inc"
        .include "help.inc"

        .export edition_name, edition_help

        .rodata
edition_name:
        centred 11, "TURBO EDITION"
        end_text

edition_help:
        shared_help
        entry 20, "W S", "WRAP THE EDGES, SOUND"
        entry 21, "+ - N", "FASTER, SLOWER, ONE STEP"
        end_text
