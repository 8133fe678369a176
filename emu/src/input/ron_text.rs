//! Reading the RON that users write: scenarios, settings and keymaps.

use anyhow::{Result, anyhow};
use ron::extensions::Extensions;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};

use crate::input::text;

/// Parses a file. An error gives the line and the column.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let text = text::decode(bytes);
    let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    ron.from_str(&text).map_err(|error| {
        let ron::error::Position { line, col } = error.span.start;
        anyhow!("line {line}, column {col}: {}", error.code)
    })
}

/// A format's `version` field. It is checked as it is read, so that a newer file is not blamed for
/// the new fields that follow.
#[derive(Default)]
pub struct Version<const KNOWN: u32>;

impl<'de, const KNOWN: u32> Deserialize<'de> for Version<KNOWN> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if version == KNOWN => Ok(Self),
            other => Err(de::Error::custom(format!(
                "the file has version {other}, but this life64 reads version {KNOWN}"
            ))),
        }
    }
}
