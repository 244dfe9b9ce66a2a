//! What may happen in a room. All of it is pure: a [`Situation`] goes in, and events come out.
//!
//! | Files | Job |
//! | --- | --- |
//! | `decide` | the one function that says yes or no to a command |
//! | `actions` | asks that function what a member may do now |
//! | `due` | what happens without being asked: deals, results, time-outs and starts |
//! | `playing`, `offers`, `claims` | commands during a match |
//! | `starting`, `members`, `door`, `evening` | commands around it |
//! | `turn_limit` | turns that a computer takes for a slow player |
//! | `rounds` | when a round stands still for its players |
//! | `web`, `couch` | web games, which the host cannot judge |
//! | `results` | how a match ends, and who scores |
//! | `seating`, `deadlines`, `clocks`, `names`, `secrets`, `quick_match` | who plays, who is late, and the like |
//! | `situation`, `presence` | all that a decision may depend on |

mod actions;
mod claims;
pub mod clocks;
pub mod couch;
pub mod deadlines;
mod decide;
pub mod door;
pub mod drop_in;
mod due;
mod evening;
pub mod members;
mod names;
mod offers;
mod playing;
mod presence;
pub mod quick_match;
mod results;
pub mod rounds;
pub mod seating;
pub mod secrets;
mod situation;
pub mod starting;
#[cfg(test)]
mod tests;
pub mod turn_limit;
pub mod web;

pub use actions::{ActionsInPlay, actions};
pub use claims::claim_outcome;
pub use decide::decide;
pub use due::due;
pub use presence::{Newcomer, Presence, RETURN};
pub use results::finish;
pub use situation::{Halt, Memo, Situation, Timing};
