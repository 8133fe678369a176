use super::*;

/// Opens `LOG` with `mode`, and waits. `LOG` holds `OLD` until it is closed.
fn writing(path: &Path, mode: &str) -> (Machine, Vec<u8>) {
    let mut machine = with_drive(Config::default(), path);
    let before = machine.snapshot();
    let listing = format!(
        "10 open 2,8,2,\"log,s,w\":print#2,\"old\";:close 2
         20 open 2,8,2,\"{mode}\":print#2,\"new\";:print \"waiting\":wait 49152,1
         30 print#2,chr$(peek(49152));:close 2:print \"done\""
    );
    start(&mut machine, &listing);
    run_until(&mut machine, "WAITING");
    (machine, before)
}

/// Whether some file in a folder holds `text`, or an image does.
fn holds(folder: &TempDir, text: &str) -> bool {
    let mut files = fs::read_dir(folder).unwrap().map(|it| fs::read(it.unwrap().path()).unwrap());
    files.any(|bytes| bytes.windows(text.len()).any(|window| window == text.as_bytes()))
}

#[test]
fn a_restored_writer_never_replaces_what_was_saved_since() {
    for image in [false, true] {
        for (mode, written) in [("log,s,a", "OLDNEW"), ("@:log,s,w", "NEW")] {
            let (folder, path) = medium(image);
            let (mut machine, _) = writing(&path, mode);
            let snapshot = machine.snapshot();
            for ending in [b'1', b'3'] {
                machine.restore(&snapshot).unwrap();
                machine.poke(GO_ON, ending);
                run_until(&mut machine, "DONE");
            }
            for ending in ['1', '3'] {
                assert!(holds(&folder, &format!("{written}{ending}")), "{mode}, image: {image}");
            }
        }
    }
}

#[test]
fn a_file_left_open_by_restoring_is_kept_beside_the_old_one() {
    for image in [false, true] {
        let (folder, path) = medium(image);
        let (mut machine, before) = writing(&path, "@:log,s,w");
        machine.restore(&before).unwrap();
        assert!(holds(&folder, "OLD") && holds(&folder, "NEW"), "image: {image}");
    }
}
