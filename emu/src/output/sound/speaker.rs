//! The sound card.

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedBufferSize,
};

use super::queue::{Feeder, Player, queue};

/// The samples that the card takes at a time: about 11 ms.
const BUFFER_FRAMES: u32 = 512;

/// The default output, opened when it is first wanted.
#[derive(Default)]
pub struct Speaker(Option<Option<Card>>);

impl Speaker {
    pub fn is_available(&mut self) -> bool {
        self.0.get_or_insert_with(Card::open).is_some()
    }

    /// Plays a frame's samples, after those before.
    pub fn play(&mut self, samples: &[i16]) {
        if let Some(Some(card)) = &mut self.0 {
            card.feeder.feed(samples);
        }
    }
}

struct Card {
    feeder: Feeder,
    /// Plays for as long as it is kept.
    _stream: Stream,
}

impl Card {
    /// Without a card, life64 says so and runs silently.
    fn open() -> Option<Self> {
        // ALSA would otherwise print its own account of a missing card.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        Self::try_open().inspect_err(|error| log::warn!("no sound: {error:#}")).ok()
    }

    fn try_open() -> Result<Self> {
        let device = cpal::default_host().default_output_device().context("no output device")?;
        let supported = device.default_output_config().context("no usable sound card")?;
        let mut config = supported.config();
        if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
            config.buffer_size = BufferSize::Fixed(BUFFER_FRAMES.clamp(min, max));
        }
        let (feeder, player) = queue(config.sample_rate);
        let stream = match supported.sample_format() {
            SampleFormat::F32 => stream::<f32>(&device, config, player),
            SampleFormat::I32 => stream::<i32>(&device, config, player),
            SampleFormat::I24 => stream::<cpal::I24>(&device, config, player),
            SampleFormat::I16 => stream::<i16>(&device, config, player),
            SampleFormat::U16 => stream::<u16>(&device, config, player),
            other => bail!("the sound card wants {other} samples"),
        }?;
        stream.play()?;
        Ok(Self { feeder, _stream: stream })
    }
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut player: Player,
) -> Result<Stream> {
    let channels = usize::from(config.channels);
    let fill = move |buffer: &mut [T], _: &_| {
        for frame in buffer.chunks_mut(channels) {
            frame.fill(T::from_sample(player.next_sample()));
        }
    };
    Ok(device.build_output_stream(config, fill, |error| log::debug!("sound: {error}"), None)?)
}
