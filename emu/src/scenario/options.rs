//! The command line of `life64 test`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::find::Shard;

const AFTER_HELP: &str = r#"A scenario:
  (
      program: "hello.prg",
      steps: [WaitText("hello"), ExpectText("ready.")],
  )

  Paths are relative to the scenario, and the steps are those of --steps (see life64 --help).
  Other fields: labels, drive, read_only, boot, video, cia, sid, kernal, basic, chargen, seed,
  palette, limit_cycles, debug_cart, version.

Exit codes:
  0  Every scenario passed
  1  A scenario failed
  2  Bad usage, no scenario found, or a scenario that cannot be run"#;

#[derive(Debug, Args)]
#[command(after_help = AFTER_HELP)]
pub struct TestOptions {
    /// Scenario files, and folders to search for .ron files
    #[arg(required = true, value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,

    /// Run only the scenarios whose path contains this
    #[arg(long, value_name = "TEXT")]
    pub(super) filter: Option<String>,

    /// Run the Kth of N equal parts, counting from 1
    #[arg(long, value_name = "K/N")]
    pub(super) shard: Option<Shard>,

    /// Write the golden screens and pictures that are missing or differ
    #[arg(long)]
    pub(super) update: bool,

    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub(super) junit: Option<PathBuf>,

    /// Also show what passing scenarios print
    #[arg(long)]
    pub(super) show_output: bool,

    /// How many scenarios run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,
}
