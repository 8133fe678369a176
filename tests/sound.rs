//! Recorded sound.

use crate::support::{Life64, Scratch, note};

const RATE: usize = 48_000;
/// The loudness is measured once in this many milliseconds.
const STRETCH_MS: usize = 10;

fn record(dir: &Scratch, run: Life64) -> Vec<f32> {
    run.args(["--record-audio", "sound.wav"]).run().assert_exit(0, &[]);
    let mut wav = hound::WavReader::open(dir.path("sound.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate), (1, RATE as u32));
    wav.samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32768.0).collect()
}

/// The swing from the lowest sample to the highest, for each stretch.
fn loudness(samples: &[f32]) -> Vec<f32> {
    let swing = |stretch: &[f32]| {
        stretch.iter().copied().fold(f32::MIN, f32::max)
            - stretch.iter().copied().fold(f32::MAX, f32::min)
    };
    samples.chunks_exact(RATE * STRETCH_MS / 1000).map(swing).collect()
}

fn the_note(options: &[&str]) -> Vec<f32> {
    let dir = Scratch::new();
    let run = dir.life64().file("note.bas", note::LISTING).args(options);
    record(&dir, run.steps("Frames(75)").keys(" ").steps("Frames(25)"))
}

#[test]
fn a_note_has_the_pitch_of_its_register_and_the_clock() {
    for (options, hertz) in
        [(["--sid", "6581"], 440.0), (["--sid", "8580"], 440.0), (["--video", "ntsc"], 456.8)]
    {
        let pitch = note::pitch(&the_note(&options), RATE as f32).unwrap();
        assert!((pitch - hertz).abs() < 0.2, "{options:?}: {pitch} Hz");
    }
}

#[test]
fn a_note_rises_decays_sustains_and_is_released() {
    let levels = loudness(&the_note(&["--sid", "8580"]));
    let peak = (0..levels.len()).max_by(|&a, &b| levels[a].total_cmp(&levels[b])).unwrap();
    let after_peak =
        |ms: isize| levels[peak.strict_add_signed(ms / STRETCH_MS as isize)] / levels[peak];

    for (ms, level) in [(-270, 0.0), (-190, 0.25), (-60, 0.75), (100, 0.533), (500, 0.533)] {
        assert!((after_peak(ms) - level).abs() < 0.05, "{} at {ms} ms", after_peak(ms));
    }
    assert!(levels[levels.len() - 1] < 0.001, "still sounding");
}

#[test]
fn a_recording_is_as_long_as_the_run() {
    let dir = Scratch::new();
    let samples = record(&dir, dir.life64().args(["--limit-cycles", "985248"]));
    assert!(samples.len().abs_diff(RATE) <= 1, "{} samples", samples.len());
}

#[test]
fn tiny_is_audible_and_so_is_turbo_after_s() {
    for (edition, keys, audible) in
        [("tiny", "", true), ("turbo", "  4qn s", true), ("turbo", "  4qn ", false)]
    {
        let dir = Scratch::new();
        let run = dir.life64().args(["--boot", edition]).keys(keys).steps("Frames(100)");

        let levels = loudness(&record(&dir, run));

        let last_second = &levels[levels.len() - 1000 / STRETCH_MS..];
        let sounding = last_second.iter().filter(|&&level| level > 0.02).count();
        assert_eq!(sounding > 25, audible, "{edition} after {keys:?}: {last_second:?}");
    }
}

#[test]
fn a_recording_that_cannot_be_written_is_refused() {
    let dir = Scratch::new();
    let run = dir.life64().args(["--record-audio", "missing/a.wav"]).steps("");
    run.run().assert_exit(2, &["missing/a.wav"]);
}
