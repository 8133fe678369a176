//! The command line as docs/command-line.md describes it.

mod colonies;
mod debugging;
mod disks;
mod endings;
mod inputs;
mod options;
mod steps;
mod typing;
