//! The step language, apart from `Type`.

use crate::support::Scratch;
use crate::support::programs::{DELAY, HALT, store};

/// "HELLO" in screen codes, over the end of row 20.
fn late_hello() -> Vec<u8> {
    [DELAY, &store(0x0400 + 20 * 40 + 38, &[8, 5, 12, 12, 15]), HALT].concat()
}

#[test]
fn steps_begin_at_ready_or_once_run_has_been_taken() {
    let dir = Scratch::new();
    let at_ready = dir.life64().args(["--boot", "basic"]).inspect();
    assert!(at_ready.screen.trim_end().ends_with("READY."));

    let started = dir.life64().code(HALT).inspect();
    assert!(started.screen.contains("READY.\nRUN"), "{}", started.screen);
    assert_eq!(started.memory[0xC6], 0);
}

#[test]
fn frames_and_cycles_run_for_as_long_as_they_say() {
    let free_timer = [&store(0xDD04, &[0xFF, 0xFF]), &store(0xDD0E, &[0x11]), HALT].concat();
    let many_short = vec!["Cycles(1)"; 500].join(",");
    for (video, steps, cycles) in [
        ("pal", "Cycles(1234)", 1234),
        ("pal", &many_short, 500),
        ("pal", "Frames(3)", 3 * 63 * 312),
        ("ntsc", "Frames(3)", 3 * 65 * 263),
    ] {
        let dir = Scratch::new();
        let run = dir.life64().code(&free_timer).args(["--video", video]);
        let run = run.steps(r#"Frames(2), Dump(0xDD04, 2, "before")"#).steps(steps);
        run.steps(r#"Dump(0xDD04, 2, "after")"#).run().assert_exit(0, &[]);

        let timer = |name| u16::from_le_bytes(dir.read(name).try_into().unwrap());
        let elapsed = timer("before").wrapping_sub(timer("after"));
        // A step ends between instructions, and a bad line can stretch one by 43 cycles.
        assert!(elapsed.abs_diff(cycles) <= 50, "{steps:.20} took {elapsed} cycles");
    }
}

#[test]
fn text_is_awaited_and_found_in_either_case_across_the_wrap() {
    let steps = r#"WaitText("hello"), ExpectText("HeLLo")"#;
    let end = Scratch::new().life64().code(&late_hello()).steps(steps).inspect();
    let rows: Vec<&str> = end.screen.lines().collect();
    assert_eq!(rows.len(), 25);
    assert_eq!(rows[20..23], [&format!("{:>40}", "HE"), "LLO", ""]);
}

#[test]
fn a_failed_step_is_named_with_the_screen_and_ends_the_steps() {
    for (step, cause) in [
        (r#"ExpectText("hello")"#, "not on the screen"),
        (r#"WaitText("hello", 5)"#, "within 5 frames"),
        (r#"WaitText("never")"#, "within 3000 frames"),
    ] {
        let dir = Scratch::new();
        let run = dir.life64().code(&late_hello()).steps(format!("Frames(1), {step}, PrintScreen"));
        let outcome = run.run();
        outcome.assert_exit(1, &["step 2", &step[..12], cause, "READY.\nRUN"]);
        assert_eq!(outcome.stdout, "");
    }
}

#[test]
fn the_screen_is_read_where_the_vic_looks_and_in_its_character_set() {
    let code = [&store(0x2000, &[0x48, 0x09, 0x21]), &store(0xD018, &[0x86]), HALT].concat();
    let end = Scratch::new().life64().code(&code).steps("Frames(2)").inspect();
    assert!(end.screen.starts_with("Hi!"), "{}", end.screen);
}

#[test]
fn dump_sees_what_the_cpu_sees() {
    let dir = Scratch::new();
    dir.life64().steps(r#"Dump(0xE000, 8192, "top.bin")"#).run().assert_exit(0, &[]);
    assert_eq!(dir.read("top.bin"), life64_assets::KERNAL);
}

#[test]
fn a_key_stays_down_from_hold_to_release() {
    let dir = Scratch::new();
    let key_down = |steps| dir.life64().code(HALT).steps(steps).inspect().memory[0xC5];
    assert_eq!(key_down("Hold(Space), Frames(20)"), 60);
    assert_eq!(key_down("Hold(Space), Frames(2), Release(Space), Frames(2)"), 64);
}

#[test]
fn bad_steps_are_refused_before_any_is_performed() {
    for (step, phrases) in [
        ("Frame(1)", &["line 1, column 14", "Frames"][..]),
        ("\n  Frames(x)", &["line 2, column 10"]),
        ("Frames(1) Frames(2)", &["comma"]),
        (r#"Dump(0x10000, 1, "a")"#, &["line 1"]),
        (r#"Dump(0xFFFF, 2, "a")"#, &["step 2", "memory ends"]),
        (r#"ExpectText("")"#, &["step 2", "empty"]),
        (r#"Type("{nope}")"#, &["step 2", "{nope} is unknown"]),
        (r#"Type("é")"#, &["step 2", "no character 'é'"]),
        (r#"Type("{swuc}")"#, &["step 2", "no key"]),
    ] {
        let outcome = Scratch::new().life64().steps("PrintScreen").steps(step).run();
        outcome.assert_exit(2, phrases);
        assert_eq!(outcome.stdout, "");
    }
}
