//! Every cause for which a room says no, and the sentence that people are told for it.

use super::code::RoomCode;
use super::outcome::Status;
use super::refusal::{Reason, Refusal};
use crate::games::Game;

/// The cause of a [`Refusal`]. Logic names the cause, and the words are chosen only here.
pub enum Denial {
    // Entering a room.
    NotInRoom,
    InRoomAlready,
    Unreadable(String),
    UnknownRoom(RoomCode),
    DamagedRoom,
    UnknownToken,
    NothingToPeekAt,
    InUse,
    Displaced,
    Removed,
    RoomFull,
    Locked,
    TooManyKnocks,
    NotLetIn,
    NobodyAnswers,
    Closed,
    NoSpaceForRoom,
    HostFull,
    OtherVersion,
    LocalOnly,

    // Limits.
    TooManyCodes,
    TooManyRooms,
    TooManyMessages,
    TooManyLines,
    StoreBehind,
    NoAnswerYet,
    MoveUnderWay,

    // Choosing a game.
    UnknownGame(Vec<&'static str>),
    WrongSeats(&'static Game),
    ClockNeedsTurns,
    WrongOption(&'static Game),

    // Who may do what, and when.
    Overtaken,
    MatchMovedOn,
    NotOpener,
    NotSeated,
    WrongStage(Status),
    TooFewPlayers,
    NeedsAgreement,
    NotInNextMatch,
    SeatedAlready,
    NoSeatForComputer,
    CameEarlier,
    StrangerIsPlaying,
    StandsIn,
    NoSuchMember,
    NoSuchKnock,
    NotOverdue,
    NotASpectator,
    NotAPerson,
    OnlyWatches,
    NotForStrangers,
    BadTurnLimit,
    UnknownReaction,

    // Playing.
    NotYourTurn,
    OutOfTime,
    OutOfMatch,
    MoveTooLong,
    IllegalMove(Vec<String>),
    /// The rules have said why.
    ForbiddenMove(String),
    GameFailed,
    HasNoTurns,
    HasTurns,
    UnknownInput,
    InputTooEarly,

    // Web games.
    NotAWebGame,
    HasNoComputers,
    UpdateTooLarge,
    TooManyUpdates,
    LogFull,
    BadPlaces,
    NoSuchController,
    Flood,

    // Offers.
    HasNoOffers,
    NothingToTakeBack,
    OfferedAlready,
    NoSuchOffer,
    ComputerPlaysOn,

    /// What was wrong with something that a member typed. The parser has put it into words.
    Typed(Refusal),
}

impl From<Refusal> for Denial {
    fn from(refusal: Refusal) -> Self {
        Self::Typed(refusal)
    }
}

impl From<Denial> for Refusal {
    #[rustfmt::skip]
    fn from(denial: Denial) -> Self {
        use Denial as D;
        use Reason as R;
        let (reason, sentence) = match denial {
            D::NotInRoom => (R::Malformed, "Send open, join or resume first."),
            D::InRoomAlready => (R::Malformed, "This link is in a room. Call again to enter another."),
            D::Unreadable(cause) => return R::Malformed.because(format!("Unreadable message: {cause}")),
            D::UnknownRoom(room) => return R::UnknownRoom.because(format!("There is no room {room}. It may have expired. Check the code, or open a new room.")),
            D::DamagedRoom => (R::UnknownRoom, "The relay cannot read this room from its store. Open a new room."),
            D::UnknownToken => (R::UnknownToken, "That token holds no place in this room. Join without it."),
            D::NothingToPeekAt => (R::UnknownRoom, "That room has expired, or the token holds no place in it."),
            D::InUse => (R::InUse, "You are already in this room, somewhere else."),
            D::Displaced => (R::Displaced, "You carried on in this room somewhere else."),
            D::Removed => (R::Removed, "The room's opener has removed you. If that was a mistake, they can let you back in."),
            D::RoomFull => (R::Full, "This room is full. Try again when someone has left."),
            D::Closed => (R::UnknownRoom, "The site's operator has closed this room."),
            D::Locked => (R::NotAllowed, "This room is locked. Ask its opener to unlock it, and try again."),
            D::TooManyKnocks => (R::Full, "Too many people are waiting to be let in. Try again in a few minutes."),
            D::NotLetIn => (R::NotAllowed, "The room's opener has not let you in."),
            D::NobodyAnswers => (R::NotAllowed, "Nobody is in the room to let you in. Try again when they are back."),
            D::NoSpaceForRoom => (R::Full, "There is no space for another room. Try again later."),
            D::HostFull => (R::Full, "The host is full. Try again in a few minutes."),
            D::OtherVersion => (R::Version, "The host runs another version of Stringphone. Update this one."),
            D::LocalOnly => (R::NotAllowed, "Plain UDP is not encrypted, so this host takes it only from local networks. Join with: stringphone play INVITE-LINK. Or ask its operator for --allow-udp."),

            D::TooManyCodes => (R::TooFast, "Too many wrong codes have come from your address. Wait a minute."),
            D::TooManyRooms => (R::TooFast, "Too many rooms have been opened from your address. Wait a minute."),
            D::TooManyMessages => (R::TooFast, "That is too much at once. Slow down a little."),
            D::TooManyLines => (R::TooFast, "That is a lot of lines at once. Wait a moment."),
            D::StoreBehind => (R::Busy, "The room is waiting for its store. Try again in a moment."),
            D::NoAnswerYet => (R::Busy, "The host has not answered yet. Try again in a moment."),
            D::NotAWebGame => (R::NotAllowed, "That is only for a web game."),
            D::HasNoComputers => (R::NotAllowed, "A web game has no computer players."),
            D::UpdateTooLarge => (R::Full, "The game tried to send over 128,000 bytes at once, which was refused."),
            D::TooManyUpdates => (R::TooFast, "The game sends faster than the room can take, so some of it was refused."),
            D::LogFull => (R::Full, "This match has stored all that it may, 16 MB. Start a new one to go on."),
            D::BadPlaces => (R::Malformed, "The game's result needs a place for each seat."),
            D::NoSuchController => (R::NotAllowed, "The game has no such controller."),
            D::Flood => (R::Busy, "That is too much at once. Call again in a moment."),
            D::MoveUnderWay => (R::Busy, "Your last move is still on its way."),

            D::UnknownGame(ids) if ids.is_empty() => (R::UnknownGame, "There is no such game here."),
            D::UnknownGame(ids) => return R::UnknownGame.because(format!("There is no such game here. Choose from: {}", ids.join(", "))),
            D::WrongSeats(game) => return R::UnknownGame.because(format!("{} is for {} players.", game.info.title, seat_range(game))),
            D::ClockNeedsTurns => (R::NotAllowed, "Only a game with turns can have a clock."),
            D::WrongOption(game) if game.info.options.is_empty() => return R::UnknownGame.because(format!("{} has no options.", game.info.title)),
            D::WrongOption(game) => return R::UnknownGame.because(format!("The options of {} are: {}", game.info.title, listed(game))),

            D::Overtaken => (R::Stale, "That came after a later command, and was not applied."),
            D::MatchMovedOn => (R::Stale, "The match has moved on. Look at the board and try again."),
            D::NotOpener => (R::NotAllowed, "Only the room's opener can do that."),
            D::NotSeated => (R::NotSeated, "You are watching. Only the players can do that."),
            D::WrongStage(Status::Waiting) => (R::WrongStage, "The match has not started. Wait for the other players."),
            D::WrongStage(Status::Playing) => (R::WrongStage, "The match is still going. Finish it first."),
            D::WrongStage(Status::Over) => (R::WrongStage, "The match is over. Ask for a rematch to play again."),
            D::TooFewPlayers => (R::NotAllowed, "There are too few players. Invite a friend, or add a computer."),
            D::NeedsAgreement => (R::NotAllowed, "The game or the clock has changed, so each player must agree to play."),
            D::NotInNextMatch => (R::NotSeated, "Others play the next match. Ask for a seat to play after them."),
            D::SeatedAlready => (R::NotAllowed, "You have a seat already."),
            D::NoSeatForComputer => (R::NotAllowed, "There is no free seat for a computer."),
            D::CameEarlier => (R::NotAllowed, "You can only remove those who came after you."),
            D::StrangerIsPlaying => (R::NotAllowed, "In a quick match, a player cannot be removed until it is over."),
            D::StandsIn => (R::NotAllowed, "The others need that computer until this match is over."),
            D::NoSuchMember => (R::NotAllowed, "There is no such member in this room."),
            D::NoSuchKnock => (R::Stale, "They are no longer waiting."),
            D::NotOverdue => (R::NotAllowed, "Nobody has kept you waiting for long enough."),
            D::NotASpectator => (R::NotAllowed, "Only a spectator who is here can take a seat."),
            D::NotAPerson => (R::NotAllowed, "Only another person who is here can be the opener."),
            D::OnlyWatches => (R::NotAllowed, "A shared screen only watches."),
            D::NotForStrangers => (R::NotAllowed, "A quick match has no such setting."),
            D::BadTurnLimit => (R::Malformed, "A turn's limit is from 10 to 600 seconds."),
            D::UnknownReaction => (R::Malformed, "The reactions are heart, laugh, wow and star."),

            D::NotYourTurn => (R::NotYourTurn, "It is not your turn. Wait for the other move."),
            D::OutOfTime => (R::WrongStage, "Your clock ran out before that arrived."),
            D::OutOfMatch => (R::NotAllowed, "You are out of this match already, and nobody waits for you."),
            D::MoveTooLong => (R::IllegalMove, "That is too long to be a move."),
            D::ForbiddenMove(reason) => return R::IllegalMove.because(reason),
            D::GameFailed => (R::WrongStage, "The game has a fault, and could not go on."),
            D::IllegalMove(legal) if legal.is_empty() => (R::IllegalMove, "That cannot be read as a move in this game."),
            D::IllegalMove(legal) => return R::IllegalMove.because(format!("That move is not legal. Play one of: {}", legal.join(" "))),
            D::HasNoTurns => (R::NotAllowed, "This game has no turns. It ends by itself, soon."),
            D::HasTurns => (R::NotAllowed, "This game has turns. Send a move."),
            D::UnknownInput => (R::IllegalMove, "This game has no such input."),
            D::InputTooEarly => (R::IllegalMove, "That input is for a tick that is too far off."),

            D::HasNoOffers => (R::NotAllowed, "This game has no draw offers or takebacks."),
            D::NothingToTakeBack => (R::NotAllowed, "You have no move to take back."),
            D::OfferedAlready => (R::NotAllowed, "You have asked that already. Ask again after a move."),
            D::NoSuchOffer => (R::Stale, "There is no such offer now."),
            D::ComputerPlaysOn => (R::NotAllowed, "The computer takes no draw, and plays on."),

            D::Typed(refusal) => return refusal,
        };
        reason.because(sentence)
    }
}

fn seat_range(game: &Game) -> String {
    match (game.info.seats.start(), game.info.seats.end()) {
        (fewest, most) if fewest == most => format!("{most}"),
        (fewest, most) => format!("{fewest} to {most}"),
    }
}

fn listed(game: &Game) -> String {
    game.info.options.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
