//! The host's files and folders.

pub mod files;
pub mod folders;
