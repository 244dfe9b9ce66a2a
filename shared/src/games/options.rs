//! What a game lets the room's opener choose.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// One thing that can be chosen before a match. The page builds its form from these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameOption {
    /// The name on the command line and on the wire, in lower case.
    pub name: &'static str,
    /// The name for people.
    pub label: &'static str,
    /// Which values it takes.
    #[serde(flatten)]
    pub kind: OptionKind,
}

/// The values that a [`GameOption`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum OptionKind {
    Choice { choices: &'static [&'static str], default: &'static str },
    Number { min: i32, max: i32, default: i32 },
    Switch { default: bool },
}

impl GameOption {
    /// One of some words.
    pub const fn choice(
        name: &'static str,
        label: &'static str,
        choices: &'static [&'static str],
        default: &'static str,
    ) -> Self {
        Self { name, label, kind: OptionKind::Choice { choices, default } }
    }

    /// A whole number in a range.
    pub const fn number(
        name: &'static str,
        label: &'static str,
        range: std::ops::RangeInclusive<i32>,
        default: i32,
    ) -> Self {
        Self {
            name,
            label,
            kind: OptionKind::Number { min: *range.start(), max: *range.end(), default },
        }
    }

    /// On or off.
    pub const fn switch(name: &'static str, label: &'static str, default: bool) -> Self {
        Self { name, label, kind: OptionKind::Switch { default } }
    }

    fn default_value(&self) -> Value {
        match self.kind {
            OptionKind::Choice { default, .. } => default.into(),
            OptionKind::Number { default, .. } => default.into(),
            OptionKind::Switch { default } => default.into(),
        }
    }

    fn read(&self, given: &Value) -> Option<Value> {
        let typed = text(given).trim().to_ascii_lowercase();
        Some(match self.kind {
            OptionKind::Choice { choices, .. } => {
                (*choices.iter().find(|choice| choice.eq_ignore_ascii_case(&typed))?).into()
            }
            OptionKind::Number { min, max, .. } => {
                typed.parse::<i32>().ok().filter(|number| (min..=max).contains(number))?.into()
            }
            OptionKind::Switch { .. } => match typed.as_str() {
                "on" | "yes" | "true" | "1" => true.into(),
                "off" | "no" | "false" | "0" => false.into(),
                _ => return None,
            },
        })
    }
}

/// An option is written like `speed=slow|normal|fast`.
impl fmt::Display for GameOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            OptionKind::Choice { choices, .. } => write!(f, "{}={}", self.name, choices.join("|")),
            OptionKind::Number { min, max, .. } => write!(f, "{}={min}..{max}", self.name),
            OptionKind::Switch { .. } => write!(f, "{}=on|off", self.name),
        }
    }
}

/// The values of a match's options. Rules are always given a valid one for each that they declare.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Options(Map<String, Value>);

impl Options {
    /// The word that was chosen.
    pub fn choice(&self, name: &str) -> &str {
        self.0.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    /// The number that was chosen.
    pub fn number(&self, name: &str) -> i32 {
        self.0.get(name).and_then(Value::as_i64).unwrap_or_default() as i32
    }

    /// Whether the switch is on.
    pub fn switch(&self, name: &str) -> bool {
        self.0.get(name).and_then(Value::as_bool).unwrap_or_default()
    }

    /// These options with one value set, as a person might type it. A host checks the value.
    pub fn with(mut self, name: &str, typed: &str) -> Self {
        self.0.insert(name.trim().to_ascii_lowercase(), typed.into());
        self
    }

    /// Each name, with its value as it is typed.
    pub fn iter(&self) -> impl Iterator<Item = (&str, String)> {
        self.0.iter().map(|(name, value)| (name.as_str(), text(value)))
    }

    /// A valid value for each declared option: this one's if it has one, and else the default.
    pub fn or_defaults(&self, declared: &[GameOption]) -> Self {
        let mut options = Self::default();
        for option in declared {
            let value = self.0.get(option.name).and_then(|given| option.read(given));
            options.0.insert(option.name.into(), value.unwrap_or_else(|| option.default_value()));
        }
        options
    }

    /// Whether each value is one that a declared option takes.
    pub(crate) fn fit(&self, declared: &[GameOption]) -> bool {
        let fits = |(name, given): (&String, &Value)| {
            declared.iter().any(|option| option.name == name && option.read(given).is_some())
        };
        self.0.iter().all(fits)
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::String(word) => word.clone(),
        Value::Bool(is_on) => if *is_on { "on" } else { "off" }.into(),
        other => other.as_i64().map(|number| number.to_string()).unwrap_or_default(),
    }
}
