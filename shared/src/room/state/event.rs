//! What can happen to a room. Stores keep these, so a variant's JSON and its meaning stay for good.

use serde::{Deserialize, Serialize};

use super::setup::Setup;
use crate::games::{Level, Seat, Standings};
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::Ending;
use crate::room::wire::terms::Offer;
use crate::room::wire::web::Notes;

/// An event says what happened, and never what was asked, so no later change of policy can alter it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// A person joined, and has the next member id.
    Joined {
        name: String,
        token_hash: String,
    },
    /// A computer of this name joined, and has the next member id.
    ComputerJoined(String, Level),
    /// The member is a shared screen, and only watches.
    BecameScreen(MemberId),
    /// These two members have changed places in the order by which the opener is found.
    RanksSwapped(MemberId, MemberId),
    /// The room is now closed to newcomers, or open again.
    Locked(bool),
    /// Each turn now has so many seconds, or no limit.
    TurnsLimited(Option<u32>),
    /// The operator has closed the room for good. Its chat and its past matches are gone.
    Closed,
    /// All wins, points and draws are back at zero.
    ScoreReset,
    /// The room has forgotten this member.
    Left(MemberId),
    Removed(MemberId),
    Readmitted(MemberId),
    Renamed(MemberId, String),
    Said(MemberId, String),
    /// The member's command with this id was applied, and must not be applied again.
    Applied(MemberId, u32),
    /// These members now wait for a seat, in this order.
    Queued(Vec<MemberId>),
    /// These members now sit out.
    SatOut(Vec<MemberId>),
    /// Everyone now plays in turn, or else the winner stays.
    Rotated(bool),
    /// The finished match is kept for its pages.
    Shelved,

    /// The next match is to be like this, and nobody has agreed to it yet.
    Proposed(Setup),
    /// These members have now agreed to a next match with this line-up.
    Agreed {
        agreed: Vec<MemberId>,
        line_up: Vec<MemberId>,
    },
    /// The match with this number now waits to start, with these players so far.
    Awaited(u32, Setup, Vec<MemberId>),
    /// These members now sit in the seats.
    Seated(Vec<MemberId>),
    /// The match with this number began, with these players.
    Started(u32, Setup, Vec<MemberId>),

    Moved(Seat, String),
    /// The seat's turn has run past the limit, so a computer takes it.
    TurnMissed(Seat),
    /// The seat's player has shown that they are there.
    Returned(Seat),
    /// Chance was drawn from this seed, in hex.
    Dealt(String),
    /// After this tick, the round had this state.
    Saved(u32, serde_json::Value),
    /// The match began, or in a slow game its present turn did, so many seconds after 1970.
    Dated(u32),
    /// The clocks run from this ply on.
    ClocksStarted,
    /// Each seat now has so many milliseconds.
    ClocksSet(Vec<u32>),
    Offered(Offer),
    OfferDeclined,
    /// The offer was withdrawn, or a move made it void.
    OfferLapsed,
    /// Only so many moves remain.
    TakenBack(u32),
    /// The seat passed to this member, because of how its player dropped out.
    HandedOver(Seat, MemberId, Ending),
    /// A web game's log has these updates more. The last has this count among its writer's.
    Appended {
        member: MemberId,
        writer: u32,
        count: u32,
        updates: Vec<String>,
    },
    Noted(Notes),
    /// The seat's copy of a web game has reported this result.
    Reported(Seat, Standings),
    /// This shared screen now runs the couch game.
    ScreenChosen(MemberId),
    /// These members now have the couch game's controllers.
    ControllersGiven(Vec<Option<MemberId>>),
    /// The match that is about to end has these places, scores and teams.
    Ranked(Standings),
    /// The match that is about to end has moves that not all may see, and so no replay.
    Sealed,
    /// Each of these members has so many more points.
    Scored(Vec<(MemberId, u32)>),
    /// The match is over, and the first `revealed` of its seeds are now public.
    Ended {
        winners: Vec<Seat>,
        ending: Option<Ending>,
        revealed: u32,
    },
    /// Each of these members has one more win.
    Won(Vec<MemberId>),
    /// The room has one more draw.
    Drawn,
}
