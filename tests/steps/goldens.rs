//! Golden text and pictures.

use super::basic;
use crate::support::Scratch;

const TEXT: &str = r#"ExpectScreen("golden/ready.txt")"#;
const PICTURE: &str = r#"ExpectPicture("golden/ready.png")"#;
const RED_BORDER_AND_AN_A: &str = "Poke(0xD020, 2), Poke(0x0400, 1)";

fn with_goldens() -> Scratch {
    let dir = Scratch::new();
    let outcome = basic(&dir).arg("--update").steps(TEXT).steps(PICTURE).run();
    outcome.assert_exit(0, &[]);
    assert_eq!(outcome.stdout, "updated golden/ready.txt\nupdated golden/ready.png\n");
    dir
}

#[test]
fn a_golden_file_must_exist_and_be_readable() {
    for (step, file, cause) in
        [(TEXT, "golden/ready.txt", "not UTF-8"), (PICTURE, "golden/ready.png", "not a PNG")]
    {
        let dir = Scratch::new();
        basic(&dir).steps(step).run().assert_exit(1, &[file, "missing", "--update"]);
        dir.write(file, [0xC3; 100]);
        basic(&dir).steps(step).run().assert_exit(2, &[file, cause]);
    }
}

#[test]
fn the_cursor_matches_in_every_phase_of_its_blink() {
    let dir = with_goldens();
    for frames in (0..45).step_by(4) {
        let run = basic(&dir).steps(format!("Frames({frames}), Cycles({})", frames * 400));
        run.steps(TEXT).steps(PICTURE).run().assert_exit(0, &[]);
    }
}

#[test]
fn text_as_an_editor_saves_it_matches_and_is_not_rewritten() {
    let dir = with_goldens();
    let clean = String::from_utf8(dir.read("golden/ready.txt")).unwrap();
    let edited = format!("\u{FEFF}{}", clean.trim_end().replace('\n', "  \r\n"));
    dir.write("golden/ready.txt", &edited);
    basic(&dir).steps(TEXT).run().assert_exit(0, &[]);
    basic(&dir).arg("--update").steps(TEXT).run().assert_exit(0, &[]);
    assert_eq!(dir.read("golden/ready.txt"), edited.as_bytes());
    dir.write("golden/ready.txt", clean.replace('\n', "\r"));
    basic(&dir).steps(TEXT).run().assert_exit(0, &[]);
}

#[test]
fn different_text_is_shown_line_by_line() {
    let dir = with_goldens();
    let outcome = basic(&dir).steps(RED_BORDER_AND_AN_A).steps(TEXT).run();
    outcome.assert_exit(1, &["line 1\n  expected: \n  actual:   A\n"]);
}

#[test]
fn a_different_picture_leaves_two_images_until_it_is_accepted() {
    let dir = with_goldens();
    let golden = dir.read("golden/ready.png");
    let changed = || basic(&dir).steps(RED_BORDER_AND_AN_A).steps(PICTURE);

    changed().run().assert_exit(1, &["pixels differ, the first at (0, 0)", "ready.diff.png"]);
    assert_eq!(dir.read("golden/ready.png"), golden);
    let actual = dir.read("golden/ready.actual.png");
    let difference = dir.png("golden/ready.diff.png");
    assert_eq!(difference.pixel(0, 0), 0xFF00FF);
    assert_ne!(difference.pixel(200, 200), 0xFF00FF);

    changed().arg("--update").run().assert_exit(0, &[]);
    assert_eq!(dir.read("golden/ready.png"), actual);
    assert_eq!(std::fs::read_dir(dir.path("golden")).unwrap().count(), 2);
    changed().run().assert_exit(0, &[]);
}

#[test]
fn a_picture_of_another_size_says_so() {
    let dir = with_goldens();
    let outcome = basic(&dir).args(["--video", "ntsc"]).steps(PICTURE).run();
    outcome.assert_exit(1, &["expected: 384×272", "actual:   384×247"]);
}
