//! cc65's runtime library, which leans on the KERNAL's files, editor and unofficial entry points.

use crate::support::Scratch;

#[test]
fn a_c_program_talks_through_stdio_and_conio_and_returns_to_basic() {
    let dir = Scratch::new();
    dir.compile_c("greet.prg", include_str!("greet.c"));

    let run = dir.life64().arg("greet.prg").steps(r#"WaitText("name?")"#).keys("Ada\nx");
    let outcome = run.steps(r#"WaitText("ready."), PrintScreen"#).run();

    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
    let screen = "Name? Ada\nHello, Ada: 3 letters\n\n    Key x on 40x25\nready.";
    assert_eq!(outcome.stdout.trim_end(), screen);
}
