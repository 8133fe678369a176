//! `.bas` files as FILE.

use crate::support::Scratch;

#[test]
fn an_error_names_the_file_and_the_line() {
    let dir = Scratch::new();
    let outcome = dir.life64().file("a.bas", "10 end\n\n20 ?\"{nope}\"").steps("").run();
    outcome.assert_exit(2, &["a.bas: line 3: {nope} is unknown"]);
}
