//! The life64 command.
fn main() {}
