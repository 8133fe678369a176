//! A folder with more files than a disk holds. Only code in the drive misses some of them.

use crate::support::{Outcome, Scratch};

const FILES: usize = 150;
const WARNING: &str = "6 left out";

/// Runs the BASIC `statements` with such a folder as drive 8.
fn run(statements: &str) -> Outcome {
    let dir = Scratch::new();
    (0..FILES).for_each(|number| dir.write(&format!("disk/{number}.prg"), [0x00, 0xC0, 0x60]));
    let listing = format!("10 open 15,8,15\n20 {statements}\n30 print \"done\"");
    dir.life64().file("test.bas", listing).drive("disk").steps(r#"WaitText("done")"#).run()
}

#[test]
fn the_dos_serves_it_without_a_warning_also_after_a_reset() {
    let outcome = run(r#"print#15,"uj":open 2,8,2,"99":get#2,a$:if st then stop"#);
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
}

#[test]
fn a_job_that_reads_a_block_brings_one_warning() {
    let outcome = run(r#"print#15,"m-w"chr$(6)chr$(0)chr$(2)chr$(18)chr$(1)
21 print#15,"m-w"chr$(0)chr$(0)chr$(1)chr$(128)
22 print#15,"m-r"chr$(0)chr$(0):get#15,a$:if a$<>chr$(1) then 22"#);
    outcome.assert_exit(0, &[WARNING]);
    assert_eq!(outcome.stderr.lines().count(), 1);
}
