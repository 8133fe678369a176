//! Which KERNAL may go with which BASIC.

use life64_assets::{BASIC, KERNAL};

use crate::support::Scratch;

/// A folder with copies of the built-in ROMs, and two that have nothing in common with them.
fn roms() -> Scratch {
    let dir = Scratch::new();
    dir.write("our.kernal", KERNAL);
    dir.write("our.basic", BASIC);
    let start_basic = [0x6C, 0x00, 0xA0, 0xEA]; // JMP ($A000), NOP
    dir.write("their.kernal", start_basic.repeat(2048));
    dir.write("their.basic", [0xEA; 8192]);
    dir
}

#[test]
fn a_mix_of_firmwares_is_refused_with_the_reason() {
    let dir = roms();
    for (args, reason) in [
        (&["--kernal", "their.kernal"][..], "runs with no other"),
        (&["--kernal", "their.kernal", "--basic", "our.basic"], "runs with no other"),
        (&["--basic", "their.basic"], "continues in its own KERNAL"),
        (&["--basic", "their.basic", "--kernal", "our.kernal"], "continues in its own KERNAL"),
    ] {
        dir.life64().args(args).steps("").run().assert_exit(2, &[args[1], reason]);
    }
}

#[test]
fn copies_of_the_built_in_firmware_are_accepted() {
    let dir = roms();
    let both = ["--kernal", "our.kernal", "--basic", "our.basic"];
    for args in [&both[..], &both[..2], &both[2..]] {
        dir.life64().args(args).steps(r#"WaitText("press any key")"#).run().assert_exit(0, &[]);
    }
}
