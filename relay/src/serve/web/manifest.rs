//! Reads a web game's `manifest.toml`. A mistake is named with its line, and with the likely spelling.

use std::ops::{Range, RangeInclusive};

use anyhow::{Error, Result, anyhow};
use serde::Serialize;
use stringphone_shared::games::Button;
use stringphone_shared::room::printable;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keys::{self, Key};

/// The page has a colour and a shape for so many seats.
const MAX_SEATS: u8 = 12;
const MAX_LABEL: usize = 16;

pub struct Manifest {
    pub name: Option<String>,
    pub blurb: String,
    pub source_code_url: String,
    pub seats: RangeInclusive<u8>,
    pub entry: String,
    /// A couch game has one for each player.
    pub controllers: Vec<Vec<Binding>>,
}

/// What one control of a controller does. With no key, it is a gamepad's button.
#[derive(Clone, Serialize)]
pub struct Binding {
    button: &'static str,
    label: Option<String>,
    key: Option<Key>,
}

type Value<'a> = Spanned<DeValue<'a>>;

/// A manifest's text, for saying where its mistakes are.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl Manifest {
    /// Other programs add keys of their own at the top, so only those under `[stringphone]` must be known.
    pub fn parse(text: &str) -> Result<Self> {
        let source = Source(text);
        let top = DeTable::parse(text)
            .map_err(|error| source.blame(error.span().unwrap_or_default(), error.message()))?;
        let mut manifest = Self {
            name: None,
            blurb: String::new(),
            source_code_url: String::new(),
            seats: 0..=0,
            entry: "index.html".into(),
            controllers: Vec::new(),
        };
        for (key, value) in top.get_ref() {
            match &*key.get_ref().to_lowercase() {
                "name" => manifest.name = Some(source.text(value)?).filter(|name| !name.is_empty()),
                "source_code_url" => manifest.source_code_url = source.text(value)?,
                "stringphone" => manifest.read_ours(source, source.table(value)?)?,
                other if strsim::damerau_levenshtein(other, "stringphone") <= 2 => {
                    return Err(source.unknown(key.span(), other, &["stringphone"]));
                }
                _ => {}
            }
        }
        Ok(manifest)
    }

    fn read_ours(&mut self, source: Source, table: &DeTable) -> Result<()> {
        for (key, value) in table {
            match &*key.get_ref().to_lowercase() {
                "blurb" => self.blurb = source.text(value)?,
                "entry" => {
                    self.entry =
                        source.text(value)?.trim_start_matches("./").trim_start_matches('/').into()
                }
                "seats" | "controller" | "gamepads"
                    if *self.seats.end() > 0 || !self.controllers.is_empty() =>
                {
                    return Err(source.blame(
                        key.span(),
                        "give only one of seats, gamepads and [[stringphone.controller]]",
                    ));
                }
                "seats" => self.seats = source.seats(value)?,
                "controller" => self.controllers = source.controllers(value)?,
                "gamepads" => self.controllers = source.gamepads(value)?,
                other => {
                    return Err(source.unknown(
                        key.span(),
                        other,
                        &["blurb", "entry", "seats", "controller", "gamepads"],
                    ));
                }
            }
        }
        Ok(())
    }
}

impl Source<'_> {
    fn text(self, value: &Value) -> Result<String> {
        let text = value
            .get_ref()
            .as_str()
            .ok_or_else(|| self.blame(value.span(), "put this text in quotes"))?;
        Ok(printable(text))
    }

    fn table<'a, 'b>(self, value: &'a Value<'b>) -> Result<&'a DeTable<'b>> {
        value.get_ref().as_table().ok_or_else(|| self.blame(value.span(), "this should be a table"))
    }

    fn seats(self, value: &Value) -> Result<RangeInclusive<u8>> {
        match list(value).iter().map(number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[only @ 1..=MAX_SEATS]) => Ok(only..=only),
            Some(&[fewest @ 1..=MAX_SEATS, most @ 1..=MAX_SEATS]) if fewest <= most => {
                Ok(fewest..=most)
            }
            _ => Err(self.blame(
                value.span(),
                &format!(
                    "give the fewest and the most players, from 1 to {MAX_SEATS}, as in [2, 4]"
                ),
            )),
        }
    }

    fn gamepads(self, value: &Value) -> Result<Vec<Vec<Binding>>> {
        let count = number(value).filter(|count| (1..=MAX_SEATS).contains(count));
        let count = count.ok_or_else(|| {
            self.blame(value.span(), &format!("give a number of gamepads from 1 to {MAX_SEATS}"))
        })?;
        let gamepad =
            Button::ALL.map(|button| Binding { button: button.name(), label: None, key: None });
        Ok(vec![gamepad.into(); count.into()])
    }

    fn controllers(self, value: &Value) -> Result<Vec<Vec<Binding>>> {
        let controller =
            |(index, value): (usize, &Value)| match self.table(value)? {
                _ if index >= MAX_SEATS.into() => Err(self
                    .blame(value.span(), &format!("a game has at most {MAX_SEATS} controllers"))),
                table if table.is_empty() => {
                    Err(self.blame(value.span(), "give this controller a key, as in up = \"KeyW\""))
                }
                table => table
                    .iter()
                    .map(|(name, value)| self.binding(name.span(), name.get_ref(), value))
                    .collect(),
            };
        list(value).iter().enumerate().map(controller).collect()
    }

    fn binding(self, span: Range<usize>, name: &str, value: &Value) -> Result<Binding> {
        let button = Button::named(name)
            .ok_or_else(|| self.unknown(span, name, &Button::ALL.map(Button::name)))?;
        let (mut key, mut label) = (value, None);
        for (field, value) in value.get_ref().as_table().into_iter().flatten() {
            match &*field.get_ref().to_lowercase() {
                "key" => key = value,
                "label" => {
                    label = Some(self.text(value)?.chars().take(MAX_LABEL).collect())
                        .filter(|label: &String| !label.is_empty())
                }
                other => return Err(self.unknown(field.span(), other, &["key", "label"])),
            }
        }
        let typed = key
            .get_ref()
            .as_str()
            .ok_or_else(|| self.blame(key.span(), "name a key in quotes, such as \"KeyW\""))?;
        let unknown = || {
            let codes: Vec<_> = keys::all().map(|key| key.code).collect();
            self.unknown(key.span(), typed, &codes.iter().map(String::as_str).collect::<Vec<_>>())
        };
        Ok(Binding {
            button: button.name(),
            label,
            key: Some(keys::find(typed).ok_or_else(unknown)?),
        })
    }

    fn unknown(self, span: Range<usize>, written: &str, known: &[&str]) -> Error {
        let distance = |word: &&&str| {
            strsim::damerau_levenshtein(&written.to_lowercase(), &word.to_lowercase())
        };
        let likely = known.iter().min_by_key(distance).unwrap_or(&"");
        self.blame(span, &format!("{written:?} is not known. Did you mean {likely:?}?"))
    }

    fn blame(self, span: Range<usize>, problem: &str) -> Error {
        let line = 1 + self.0.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        anyhow!("manifest.toml, line {line}: {problem}")
    }
}

/// A single value stands for a list of one.
fn list<'a, 'b>(value: &'a Value<'b>) -> &'a [Value<'b>] {
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list)
}

fn number(value: &Value) -> Option<u8> {
    value.get_ref().as_integer()?.as_str().parse().ok()
}
