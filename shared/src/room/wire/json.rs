//! JSON in and out. Bytes become a `Value` first, and messages pick their fields from that: derived
//! readers for tagged enums would be a sixth of the page's download.

use serde::Serialize;
use serde::de::{DeserializeOwned, Error as _};
use serde_json::{Error, Value};

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).expect("every message is JSON")
}

/// For fields that are left out when they have nothing to say.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Rules have version 1 unless they say otherwise.
pub fn first_version() -> u32 {
    1
}

pub fn is_first_version(version: &u32) -> bool {
    *version == 1
}

/// A JSON object that is being read.
pub struct Fields(pub Value);

impl Fields {
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        serde_json::from_slice(bytes).map(Self)
    }

    pub fn kind(&self) -> &str {
        self.0["type"].as_str().unwrap_or_default()
    }

    /// A missing field reads as null.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<T, Error> {
        T::deserialize(&self.0[key]).map_err(|fault| blame(key, &fault))
    }

    /// A missing list reads as empty.
    pub fn list<T: DeserializeOwned>(&self, key: &str) -> Result<Vec<T>, Error> {
        if self.0[key].is_null() { Ok(Vec::new()) } else { self.get(key) }
    }

    /// Reads the whole object.
    pub fn all<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(&self.0)
    }

    pub fn unknown(&self) -> Error {
        Error::custom(format_args!("no message has the type \"{}\"", self.kind()))
    }
}

fn blame(key: &str, fault: &Error) -> Error {
    Error::custom(format_args!("in \"{key}\": {fault}"))
}
