//! Snapshots and GIFs.

use super::counter;
use crate::support::Scratch;

#[test]
fn the_steps_after_a_snapshot_take_the_same_course_whenever_it_is_loaded() {
    let dir = Scratch::new();
    let go_on = |name| format!(r#"Frames(3), Cycles(5), Dump(0, 0x10000, "{name}")"#);
    let run = counter(&dir).steps(r#"Frames(20), Cycles(1), SaveSnapshot("a.snap")"#);
    let run = run.steps(go_on("unbroken")).steps(r#"Frames(9), LoadSnapshot("a.snap")"#);
    run.steps(go_on("rewound")).run().assert_exit(0, &[]);
    let run = counter(&dir).steps(r#"LoadSnapshot("a.snap")"#);
    run.steps(go_on("skipped")).run().assert_exit(0, &[]);

    assert!(dir.read("rewound") == dir.read("unbroken"));
    assert!(dir.read("skipped") == dir.read("unbroken"));
}

#[test]
fn going_back_to_a_snapshot_does_not_put_off_the_cycle_limit() {
    let dir = Scratch::new();
    let run = counter(&dir).args(["--limit-cycles", "1000000"]).steps(r#"SaveSnapshot("a.snap")"#);
    let outcome = run.steps(r#"Frames(30), LoadSnapshot("a.snap"), Frames(30)"#).run();
    outcome.assert_exit(1, &["step 5", "cut short by the cycle limit"]);
}

#[test]
fn a_file_that_is_no_snapshot_is_named() {
    let dir = Scratch::new();
    counter(&dir).steps(r#"LoadSnapshot("code.prg")"#).run().assert_exit(2, &["code.prg: "]);
}

/// Plays a GIF: the colour number at the left edge of its middle row, and how long it stays.
fn play(bytes: &[u8]) -> Vec<(u8, u16)> {
    const ROW: u16 = 120;
    let mut decoder = gif::Decoder::new(bytes).unwrap();
    let mut shown: Vec<(u8, u16)> = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.delay >= 2);
        let row = ROW.checked_sub(frame.top).filter(|&row| row < frame.height);
        let colour = row.map(|row| frame.buffer[usize::from(row) * usize::from(frame.width)]);
        match shown.last_mut() {
            Some((last, delay)) if colour.is_none_or(|new| new == *last) => *delay += frame.delay,
            _ => shown.push((colour.unwrap(), frame.delay)),
        }
    }
    shown
}

#[test]
fn a_gif_keeps_the_machine_s_time_and_survives_a_failure() {
    for (video, second, ending, code) in
        [("pal", 50, "StopGif, Frames(99)", 0), ("ntsc", 60, r#"ExpectText("never")"#, 1)]
    {
        let dir = Scratch::new();
        let run = counter(&dir).args(["--video", video]).steps(format!(
            r#"Poke(0xD020, 2), Frames(2), RecordGif("a.gif"), Frames({second}),
               Poke(0xD020, 5), Frames({second}), Frames({second}), {ending}"#
        ));
        run.run().assert_exit(code, &[]);
        let [(2, red), (5, green)] = play(&dir.read("a.gif"))[..] else { panic!("{video}") };
        assert!(red.abs_diff(100) <= 4 && green.abs_diff(200) <= 4, "{video}: {red}, {green}");
    }
}

#[test]
fn a_gif_that_cannot_be_written_is_named() {
    let dir = Scratch::new();
    counter(&dir)
        .steps(r#"RecordGif("no/a.gif")"#)
        .run()
        .assert_exit(2, &["cannot write no/a.gif"]);
}
