//! A known note, and how to measure it.

/// Plays A at 440 Hz on a triangle: attack 250 ms, decay to 8/15, release at a key.
pub const LISTING: &str = "
10 s=54272:poke s+24,15:for i=1 to 300:next
20 poke s,69:poke s+1,29:poke s+5,9*16+6:poke s+6,8*16+6:poke s+4,17
30 get a$:if a$=\"\" then 30
40 poke s+4,16";

/// The median pitch of the waves that rise through zero and on to an audible level, if there are 200.
pub fn pitch(samples: &[f32], rate: f32) -> Option<f32> {
    let (mut crossings, mut latest) = (Vec::new(), None);
    for (index, pair) in samples.windows(2).enumerate() {
        if pair[0] < 0.0 && pair[1] >= 0.0 {
            latest = Some(index as f64 + f64::from(pair[0] / (pair[0] - pair[1])));
        } else if pair[1] > 0.05 {
            crossings.extend(latest.take());
        }
    }
    let mut periods: Vec<f64> = crossings.windows(2).map(|pair| pair[1] - pair[0]).collect();
    periods.sort_by(f64::total_cmp);
    (periods.len() >= 200).then(|| rate / periods[periods.len() / 2] as f32)
}
