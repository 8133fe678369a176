//! What is built into life64: firmware, font, keymaps, palettes and patterns.
