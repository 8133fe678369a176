//! What `life64 test` has for large suites: preludes, matrices, tables of calls, and its reports.

use crate::runner::{names, test};
use crate::support::{Outcome, Scratch};

/// Doubles A into $FB, and leaves the carry set if it did not fit: ASL, STA $FB, RTS.
const DOUBLE: &str = "Poke(0xC000, [0x0A, 0x85, 0xFB, 0x60])";

#[test]
fn a_prelude_gives_fields_and_first_steps_with_paths_of_its_own() {
    let dir = Scratch::new();
    dir.write("t/shared/seven.bin", [7]);
    dir.write("t/shared/a.labels", "al C000 .byte\n");
    let fields = r#"boot: Basic, video: Ntsc, labels: "a.labels""#;
    let steps = r#"Poke("byte", File("seven.bin"))"#;
    dir.write("t/shared/common.ron", format!("\u{FEFF}({fields},\r\nsteps: [{steps}])\r\n"));
    let scenario = |rest| format!(r#"(prelude: "shared/common.ron", {rest})"#);
    dir.write("t/a.ron", scenario(r#"steps: [ExpectMemory("byte", 7), ExpectMemory(0x2A6, 0)]"#));
    dir.write("t/b.ron", scenario("video: Pal, steps: [ExpectMemory(0x2A6, 1)]"));

    assert_eq!(names(&test(&dir, "t", 0, &["0 filtered out"])), ["t/a.ron", "t/b.ron"]);

    dir.write("t/b.ron", scenario(r#"steps: [ExpectText("never")]"#));
    test(&dir, "t/b.ron", 1, &["\nstep 1, ExpectText"]);
    dir.write("t/shared/common.ron", r#"(boot: Basic, steps: [Frames(1), ExpectText("no")])"#);
    test(&dir, "t/b.ron", 1, &["t/shared/common.ron: step 2, ExpectText"]);
}

#[test]
fn a_scenario_can_lift_the_preludes_write_protection() {
    let dir = Scratch::new();
    dir.write("disk/.gitkeep", "");
    dir.write("p.ron", r#"(boot: Basic, drive: "disk", read_only: true)"#);
    let save = r#"prelude: "p.ron", steps: [Type("1 rem\nsave\"a\",8\n"), WaitFile("a", 50)]"#;
    dir.write("a.ron", format!("({save})"));
    dir.write("b.ron", format!("(read_only: false, {save})"));

    test(&dir, ".", 1, &["a.ron ... FAILED", "b.ron ... ok"]);
}

#[test]
fn a_bad_prelude_matrix_or_table_is_explained() {
    let dir = Scratch::new();
    dir.write("typo.txt", "(\nsede: 1)");
    dir.write("good.txt", "(boot: Basic)");
    let both = "matrix: (video: [Pal, Ntsc])";
    let seeds = format!("matrix: (seed: {:?}), debug_cart: true", Vec::from_iter(0..257));
    for (fields, message) in [
        (r#"prelude: "gone.ron""#, "`prelude`: gone.ron"),
        (r#"prelude: "typo.txt""#, "typo.txt: line 2"),
        (r#"prelude: "a.ron""#, "cannot have a `prelude` of its own"),
        (r#"prelude: "good.txt", steps: [Dump(0, 1, "good.txt")]"#, "is an input"),
        ("matrix: (video: [])", "no value for `video`"),
        ("matrix: (sid: [Mos8580, Mos8580])", "twice"),
        ("matrix: (reu: [128])", "`reu`"),
        (&seeds, "at most 256"),
        (&format!("{both}, video: Pal"), "both a field and in the matrix"),
        (&format!(r#"{both}, steps: [ExpectPicture("a.png")]"#), "put {video} in the name"),
        (&format!(r#"{both}, steps: [Screenshot("a.png")]"#), "put {variant} in its name"),
        ("steps: [Calls(routine: 1, cases: [])]", "no case"),
        (r#"steps: [Calls(routine: 1, cases: [(), (poke: [("x", 1)])])]"#, "case 2"),
        (r#"steps: [Calls(routine: 1, cases: [(poke: [(2, File("gone"))])])]"#, "gone"),
    ] {
        dir.write("a.ron", format!("({fields})"));

        test(&dir, "a.ron", 2, &["a.ron ... ERROR", message]);
    }
}

#[test]
fn a_matrix_runs_each_combination_and_a_scenario_can_narrow_it() {
    let dir = Scratch::new();
    dir.write("p.ron", "(boot: Basic, matrix: (video: [Pal, Ntsc], sid: [Mos6581, Mos8580]))");
    let is_pal = r#"prelude: "p.ron", steps: [ExpectMemory(0x02A6, 1)]"#;
    dir.write("a.ron", format!("({is_pal})"));
    dir.write("b.ron", format!("(video: Pal, {is_pal})"));

    let output = test(&dir, "a.ron b.ron", 1, &["a.ron[ntsc-8580] ... FAILED", "2 failed"]);

    assert_eq!(
        names(&output),
        ["a.ron[pal-6581]", "a.ron[pal-8580]", "b.ron[6581]", "b.ron[8580]"]
    );
    test(&dir, "a.ron --filter pal", 0, &["2 passed; 0 failed; 2 filtered out"]);
}

#[test]
fn variants_share_golden_files_and_the_reports_name_them() {
    let dir = Scratch::new();
    let scenario = |border| {
        let matrix = "matrix: (video: [Pal, Ntsc], sid: [Mos6581, Mos8580])";
        let goldens = r#"ExpectScreen("a.txt"), ExpectPicture("a-{video}.png")"#;
        format!("(boot: Basic, {matrix}, steps: [Poke(0xD020, {border}), {goldens}])")
    };
    dir.write("t/a.ron", scenario(1));

    let written = ["    updated t/a.txt", "updated t/a-pal.png", "updated t/a-ntsc.png"];
    test(&dir, "t --update", 0, &[&written[..], &["updated 3 golden files"]].concat());
    assert!(!test(&dir, "t --update", 0, &[]).contains("updated"));

    dir.write("t/a.ron", scenario(2));
    test(&dir, "t --filter ntsc --junit j.xml", 1, &["2 failed"]);
    let xml = String::from_utf8(dir.read("j.xml")).unwrap();
    assert!(xml.contains(r#"name="t/a.ron[ntsc-8580]""#) && xml.contains(r#"file="t/a.ron""#));
    for end in ["png", "ntsc-6581.actual.png", "ntsc-8580.actual.png", "ntsc-8580.diff.png"] {
        assert!(xml.contains(&format!("[[ATTACHMENT|t/a-ntsc.{end}]]")), "{xml}");
        assert_eq!(dir.png(&format!("t/a-ntsc.{end}")).height, dir.png("t/a-ntsc.png").height);
    }
}

#[test]
fn a_variants_actual_picture_replaces_no_input() {
    let dir = Scratch::new();
    let steps = r#"ExpectPicture("a.png"), ExpectPicture("a.8580.actual.png")"#;
    dir.write("a.ron", format!("(boot: Basic, matrix: (sid: [Mos8580]), steps: [{steps}])"));
    dir.write("a.8580.actual.png", "mine");

    test(&dir, "a.ron", 2, &["a.8580.actual.png would be overwritten"]);

    assert_eq!(dir.read("a.8580.actual.png"), b"mine");
}

#[test]
fn a_table_names_each_case_that_fails_and_shows_the_machine_of_the_first() {
    let dir = Scratch::new();
    let cases = r#"
        (given: (a: 2), expect: (a: 4), memory: [(0xFB, 4)]),
        (name: "overflow", given: (a: 0x91), expect: (carry: false)),
        (poke: [(0xFC, 9)], given: (a: 1), memory: [(0xFB, [2, 9])], cycles: 11),
        (given: (a: 3), memory: [(0xFB, 7)], max_cycles: 10),
        (name: "jam", poke: [(0xC000, 2)]),
        (),
    "#;
    let table = format!("Calls(routine: 0xC000, max_cycles: 11, frames: 2, cases: [{cases}])");
    dir.write("a.ron", format!("(boot: Basic, steps: [{DOUBLE}, {table}])"));

    let output = test(&dir, "a.ron", 1, &["3 of 6 cases failed, and 1 did not run"]);

    let failed: Vec<_> = output.lines().filter(|line| line.starts_with("case ")).collect();
    let expected = [
        r#"case 2, "overflow": the registers differ"#,
        "case 4: the routine's cycles differ",
        r#"case 5, "jam": a JAM has stopped the CPU: the routine did not return"#,
    ];
    assert_eq!(failed, expected);
    assert!(output.contains("memory differs at $00FB"));
    let registers = output.split("After case 2:").nth(1).unwrap().split("The registers").nth(1);
    assert!(registers.unwrap().lines().nth(1).unwrap().contains("22"), "{output}");
}

#[test]
fn rom_options_serve_the_scenarios_that_name_none() {
    let dir = Scratch::new();
    dir.write("all.bin", [0x11; 4096]);
    dir.write("t/own.bin", [0x22; 4096]);
    let font = |byte| format!("boot: Basic, steps: [Poke(1, 0x33), ExpectMemory(0xD000, {byte})]");
    dir.write("t/a.ron", format!("({})", font(0x11)));
    dir.write("t/b.ron", format!(r#"(chargen: "own.bin", {})"#, font(0x22)));

    test(&dir, "t --chargen all.bin", 0, &["2 passed"]);
    test(&dir, "t --chargen all.bin --junit all.bin", 2, &["is an input"]);
    for option in ["--kernal", "--basic", "--dos1541"] {
        test(&dir, &format!("t {option} all.bin"), 2, &[&format!("{option}: all.bin: 4096 bytes")]);
    }
}

#[test]
fn a_wrong_exit_code_and_the_cycle_limit_get_the_full_report() {
    let dir = Scratch::new();
    dir.write("a.ron", r#"(program: "a.bas", debug_cart: true, limit_cycles: 2_000_000)"#);
    for (end, fault) in [("poke 55295,7", "wrote 7"), ("goto 2", "cycle limit")] {
        dir.write("a.bas", format!("1 print 6*7\n2 {end}"));
        let report = [fault, "\n 42\n", "The registers", "The last instructions"];

        test(&dir, "a.ron", 1, &report);
        let run = dir.life64().args(["a.bas", "--debug-cart", "--limit-cycles", "2000000"]).run();
        run.assert_exit(if fault == "wrote 7" { 7 } else { 1 }, &report);
    }
}

#[test]
fn the_reports_command_opens_the_failing_case_and_the_monitor_goes_back_from_its_end() {
    let dir = Scratch::new();
    dir.write("a.labels", "al C000 .double\nal 00FB .result\n");
    let cases = r#"(given: (a: 0x21)), (given: (a: 0x33), memory: [("result", 0)]), ()"#;
    let fields = r#"boot: Basic, labels: "a.labels", matrix: (video: [Ntsc])"#;
    let table = format!(r#"Calls(routine: "double", cases: [{cases}])"#);
    dir.write("a.ron", format!("({fields}, steps: [Frames(3), {DOUBLE}, {table}])"));
    let report = test(&dir, "a.ron", 1, &["life64 test a.ron --filter '[ntsc]' --open monitor"]);
    dir.write("commands", "m result result\ng\nm result result\nwho result\nm result result\n");

    let mut command = dir.command();
    command.args(["test", "a.ron", "--filter", "[ntsc]", "--open", "monitor"]);
    let opened = Outcome::of(command.stdin(std::fs::File::open(dir.path("commands")).unwrap()));

    opened.assert_exit(1, &[]);
    let output = opened.stdout;
    assert!(output.contains("Stopped before case 2 of step 3"), "{output}");
    let cycle = report.lines().find(|line| line.starts_with("The registers, at cycle")).unwrap();
    assert!(output.contains(cycle), "{output}");
    let dumps = output.split("m result result\n").skip(1);
    let bytes = dumps.map(|dump| dump.split_whitespace().find(|word| ["42", "66"].contains(word)));
    assert_eq!(Vec::from_iter(bytes), [Some("42"), Some("66"), Some("42")], "{output}");
}
