; What the classic edition says about itself.

        .include "life.inc"
        .include "text.inc"
        .include "help.inc"

        .export edition_name, edition_help

        .rodata
edition_name:
        centred 11, "CLASSIC EDITION"
        end_text

edition_help:
        shared_help
        end_text
