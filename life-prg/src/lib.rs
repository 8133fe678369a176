//! The Game of Life for the Commodore 64, and its colony files.
