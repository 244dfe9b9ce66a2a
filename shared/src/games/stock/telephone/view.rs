//! What one viewer of Telephone sees.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::drawing::Drawing;
use crate::games::Seat;

/// One player's part of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The seat that wrote or drew this step.
    pub by: Seat,
    /// How many moves came before it, which tells who had the seat then.
    pub ply: u32,
    /// Whether `text` is a [`Drawing`], and not a phrase.
    pub is_drawing: bool,
    /// The phrase or the drawing.
    pub text: String,
}

/// What one viewer sees.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "stage", rename_all = "snake_case")]
#[non_exhaustive]
pub enum View {
    /// Everyone writes or draws.
    #[non_exhaustive]
    Working {
        /// A number that tells this match from others, for keeping a draft.
        id: u32,
        /// The present step, from 1.
        step: u8,
        /// How many steps there are.
        steps: u8,
        /// What the viewer must do. There is nothing for a spectator, or once it is done.
        task: Option<Task>,
        /// Whether the last step ended before the viewer had done anything.
        has_missed: bool,
    },
    /// The chains are shown, one step at a time.
    #[non_exhaustive]
    Reveal {
        /// The seat that began the chain.
        chain: Seat,
        /// How many of the chain's steps are revealed.
        revealed: u8,
        /// The last of the revealed steps, as many as fit a view.
        steps: Vec<Step>,
        /// Whether the chain has no more steps to reveal.
        is_whole: bool,
        /// How many steps of each chain are revealed. The chains that are still to come are left out.
        chains: Vec<u8>,
    },
}

/// What a player must do in a step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Write a phrase, perhaps this one.
    Write(String),
    /// Draw this phrase.
    Draw(String),
    /// Describe this drawing.
    Describe(String),
}

fn sketch(drawing: &str) -> String {
    drawing.parse::<Drawing>().unwrap_or_default().sketch()
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Working { step, steps, task, .. } => {
                writeln!(f, "Step {step} of {steps}")?;
                match task {
                    Some(Task::Write(idea)) => write!(f, "Write a phrase, such as: {idea}"),
                    Some(Task::Draw(phrase)) => {
                        write!(f, "Draw this on a phone, or pass it on with -\n{phrase}")
                    }
                    Some(Task::Describe(drawing)) => {
                        write!(f, "{}\nDescribe this, or pass it on with -", sketch(drawing))
                    }
                    None => write!(f, "The others are at work."),
                }
            }
            Self::Reveal { chain, revealed, steps, .. } => match steps.last() {
                Some(step) => {
                    let shown =
                        if step.is_drawing { sketch(&step.text) } else { step.text.clone() };
                    write!(f, "Chain {}, step {revealed}\n{shown}", chain.0 + 1)
                }
                None => write!(f, "The chains are ready to be revealed."),
            },
        }
    }
}
