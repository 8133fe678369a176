//! The command line as docs/command-line.md describes it.

mod disks;
mod endings;
mod inputs;
mod options;
mod steps;
mod typing;
