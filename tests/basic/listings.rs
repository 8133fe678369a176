//! `.bas` files as FILE.

use crate::support::Scratch;

#[test]
fn a_listing_from_windows_runs() {
    let listing = "\u{FEFF}20 PRINT \"Six times seven is\";A\r\n\r\n10 A=6*7:?\"{CLR}\";\r\n";
    let dir = Scratch::new();
    let end = dir.life64().file("SUM.BAS", listing).steps("Frames(10)").inspect();
    assert_eq!(end.screen.trim_end(), "SIX TIMES SEVEN IS 42\n\nREADY.");
}

#[test]
fn an_error_names_the_file_and_the_line() {
    let dir = Scratch::new();
    let outcome = dir.life64().file("a.bas", "10 end\n\n20 ?\"{nope}\"").steps("").run();
    outcome.assert_exit(2, &["a.bas: line 3: {nope} is unknown"]);
}
