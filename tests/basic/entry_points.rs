//! The firmware's entry points: their page in the docs, and the warning for any other address.

use std::collections::BTreeSet;

use life64_assets::{ENTRY_POINTS, KERNAL};

use crate::support::Scratch;
use crate::support::programs::{prg, store};

/// The warnings that a file's run gives.
fn warnings(name: &str, file: impl AsRef<[u8]>) -> Vec<String> {
    let dir = Scratch::new();
    let outcome = dir.life64().file(name, file).steps("Frames(60)").run();
    outcome.assert_exit(0, &[]);
    outcome.stderr.lines().map(String::from).collect()
}

/// A harmless address that is no entry point: an RTS in the KERNAL, which follows no JSR.
fn private_rts() -> u16 {
    let is_rts = |address: u16| {
        let at = usize::from(address - 0xE000);
        KERNAL[at] == 0x60 && KERNAL[at - 3] != 0x20
    };
    (0xE500..).find(|&at| is_rts(at) && !ENTRY_POINTS.contains(&format!("{at:04X}"))).unwrap()
}

#[test]
fn a_private_address_is_reported_once_with_its_caller() {
    let target = private_rts();
    let [low, high] = target.to_le_bytes();
    let [return_low, return_high] = (target - 1).to_le_bytes();
    let by_vector = format!("1 poke 812,{low}:poke 813,{high}:clr:clr");
    for (name, file, caller) in [
        ("a.prg", prg(&[0x20, low, high, 0x20, low, high, 0x60]), "JSR at $080D"),
        ("a.prg", prg(&[0x4C, low, high]), "jump at $080D"),
        ("a.prg", prg(&[0xA9, return_high, 0x48, 0xA9, return_low, 0x48, 0x60]), "RTS at $0813"),
        ("a.bas", format!("1 sys {target}:sys {target}").into(), &format!("SYS {target}")),
        ("a.bas", by_vector.into(), "vector at $032C"),
    ] {
        let [warning] = &warnings(name, file)[..] else { panic!("{caller}: not one warning") };
        for phrase in [caller, &format!("${target:04X}"), "--kernal", "--basic"] {
            assert!(warning.contains(phrase), "{warning}");
        }
    }
}

#[test]
fn returns_vectors_and_code_beneath_the_rom_raise_no_alarm() {
    let listing = format!(
        r#"
        10 for i=49152 to 49177:read b:poke i,b:next
        20 data 108,251,0:rem a hook: jmp ($fb)
        30 data 169,46,76,210,255:rem jmp chrout
        40 data 120,169,53,133,1,32,{low},{high},169,55,133,1,88,96:rem call into ram
        50 data 96,0,0,0
        60 poke 251,peek(806):poke 252,peek(807):poke 806,0:poke 807,192:print "hook":sys 49155
        70 poke {target},234:poke {target}+1,96:sys 49160
        80 poke 785,22:poke 786,192:print usr(1);sin(1);left$("ab",1):sys 65418:print 1/0"#,
        target = private_rts(),
        low = private_rts() % 256,
        high = private_rts() / 256,
    );
    let dir = Scratch::new();
    let outcome =
        dir.life64().file("a.bas", listing).steps(r#"WaitText("zero  error in 80")"#).run();
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
}

#[test]
fn a_wedge_in_chrget_raises_no_alarm() {
    // CHRGET's final RTS becomes a jump to one in the program.
    let wedge = [&store(0xC000, &[0x60])[..], &store(0x8A, &[0x4C, 0x00, 0xC0]), &[0x60]].concat();
    let dir = Scratch::new();
    let outcome = dir.life64().code(&wedge).keys("print 6*7\n").steps(r#"WaitText(" 42")"#).run();
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
}

/// In the page's tables an address is `$XXXX`, and a table of jumps is `$XXXX-$XXXX`.
#[test]
fn the_docs_list_exactly_the_pinned_addresses() {
    let hex = |digits: &str| u16::from_str_radix(digits, 16).ok();
    let rows =
        include_str!("../../docs/entry-points.md").lines().filter(|row| row.starts_with('|'));
    let documented: BTreeSet<u16> = rows
        .flat_map(|row| row.split('`'))
        .filter_map(|code| {
            let range = code.strip_prefix('$')?;
            let (first, last) = range.split_once("-$").unwrap_or((range, range));
            Some((hex(first)?..=hex(last)?).step_by(3))
        })
        .flatten()
        .filter(|address| matches!(address, 0xA000..0xC000 | 0xE000..))
        .collect();
    let pinned: BTreeSet<u16> = ENTRY_POINTS.lines().filter_map(hex).collect();
    let (unpinned, undocumented) = (&documented - &pinned, &pinned - &documented);
    assert!(documented == pinned, "not pinned: {unpinned:04X?}, not listed: {undocumented:04X?}");
}
