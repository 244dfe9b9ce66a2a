//! Judges a member's command. What the records alone can decide is left to `Room::apply`.

use std::time::Duration;

use super::authority::Host;
use super::entry::removed;
use super::news::News;
use super::record::Fact;
use super::turns::Turns;
use crate::games::Seat;
use crate::room::wire::messages::Request;
use crate::room::{Command, Ending, MemberId, Reason, Refusal, Status};

/// A room's records, which bound what loading it costs. It is some 1,000 matches of Connect4.
const MAX_RECORDS: u32 = 30_000;

const CHAT_INTERVAL: Duration = Duration::from_millis(500);
const CHAT_BURST: u32 = 20;

impl Host {
    pub fn obey(
        &mut self,
        member: MemberId,
        request: Request,
        lag: Duration,
    ) -> Result<(), Refusal> {
        let Request { id, number, ply, takebacks, command } = request;
        if let (Some(id), Some(membership)) = (id, self.room.member(member)) {
            if membership.applied.contains(&id) {
                return Ok(());
            }
            if membership.applied.back().is_some_and(|&last| id < last) {
                return Err(
                    Reason::Stale.because("That came after a later command, and was not applied.")
                );
            }
        }
        if matches!(command, Command::Move { .. })
            && self.room.table.live_turns().and_then(Turns::mover)
                == self.room.table.seat_of(member)
        {
            self.check_flag(lag);
        }
        let table = &self.room.table;
        let is_same_turn =
            ply == Some(table.moves().len() as u32) && takebacks == table.takebacks();
        let in_time = number == Some(table.number)
            && (is_same_turn || !matches!(command, Command::Move { .. }));
        let command = match command {
            _ if in_time || !command.is_for_one_match() => command.cleaned()?,
            // What was asked for has come about.
            Command::Rematch | Command::Start if number.is_some() => return Ok(()),
            _ => {
                return Err(Reason::Stale
                    .because("The match has moved on. Look at the board and try again."));
            }
        };
        self.check_history()?;
        self.permit(member, &command)?;
        let is_plain = self
            .room
            .table
            .turns()
            .is_none_or(|turns| turns.clocks.is_none() && turns.offer.is_none());
        let stops_clock = matches!(command, Command::Move { .. } | Command::Accept { .. })
            || (command == Command::Resign && self.room.table.players.len() == 2);
        let spent = if stops_clock { self.clock_used(lag) } else { 0 };
        self.record(Fact::Did { member, id, command: command.clone(), spent })?;
        match command {
            Command::Move { .. } if is_plain && self.room.table.status == Status::Playing => {
                self.tell(News::LastMove)
            }
            Command::Say { .. } => self.tell(News::LastLine),
            Command::Rename { .. } | Command::Queue { .. } => drop(self.note_roster_change()),
            _ => {
                self.follow_up(&command)?;
                self.fill_table();
                self.tell(News::Everything);
            }
        }
        Ok(())
    }

    /// What a command leads to that depends on who is present.
    fn follow_up(&mut self, command: &Command) -> Result<(), Refusal> {
        match *command {
            Command::Start => self.record(Fact::Started { players: self.line_up() })?,
            Command::Remove { member } => self.shut_out(member, removed()),
            Command::Offer { .. } => self.answer_offer(),
            Command::Claim => {
                for (seat, player) in (0..).map(Seat).zip(self.room.table.players.clone()) {
                    if self.is_overdue(player) {
                        self.record(Fact::Forfeited { seat, ending: Ending::Abandoned })?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn check_history(&self) -> Result<(), Refusal> {
        match self.outbox.written() < MAX_RECORDS {
            true => Ok(()),
            false => Err(Reason::Full
                .because("This room has all the history that it can hold. Open a new one.")),
        }
    }

    /// The checks that depend on the time, or on who is present.
    fn permit(&mut self, doer: MemberId, command: &Command) -> Result<(), Refusal> {
        let require = |holds: bool, otherwise: &str| {
            if holds { Ok(()) } else { Err(Reason::NotAllowed.because(otherwise)) }
        };
        if matches!(
            command,
            Command::Start
                | Command::SetUp { .. }
                | Command::AddComputer { .. }
                | Command::Remove { .. }
                | Command::GiveSeat { .. }
        ) {
            require(self.opener() == Some(doer), "Only the room's opener can do that.")?;
        }
        let table = &self.room.table;
        match *command {
            Command::SetUp { .. }
                if table.live_turns().is_some_and(|turns| turns.moves.is_empty()) =>
            {
                Ok(())
            }
            Command::Start | Command::SetUp { .. } if table.status == Status::Playing => {
                table.status.require(Status::Over)
            }
            Command::Remove { member }
                if self.room.quick
                    && table.status == Status::Playing
                    && table.seat_of(member).is_some() =>
            {
                require(false, "In a quick match, a player cannot be removed until it is over.")
            }
            Command::Queue { wanted: true } => {
                require(table.seat_of(doer).is_none(), "You have a seat already.")
            }
            Command::Start => require(
                self.line_up().len() >= table.fewest(),
                "There are too few players. Invite a friend, or add a computer.",
            ),
            Command::AddComputer { .. } => {
                let here = self.room.members.iter().filter(|member| self.is_here(member)).count();
                let has_place =
                    table.has_free_seat() || (table.seats > 2 && here < table.seats.into());
                require(has_place, "There is no free seat for a computer.")?;
                self.make_space()
            }
            Command::Remove { member } => {
                // Or one who stands in for an absent opener could take the room from them.
                let came_later = member.0 > doer.0 && self.room.member(member).is_some();
                let is_computer =
                    self.room.member(member).is_some_and(|member| member.computer.is_some());
                require(came_later || is_computer, "You can only remove those who came after you.")
            }
            Command::GiveSeat { seat, member } => {
                let overdue =
                    table.players.get(seat.index()).is_some_and(|&player| self.is_overdue(player));
                require(overdue, "That player has not been away for long enough.")?;
                require(
                    self.audience.has(member) && table.seat_of(member).is_none(),
                    "Only a spectator who is here can take a seat.",
                )
            }
            Command::Claim => {
                let is_gone = table.players.iter().any(|&player| self.is_overdue(player));
                require(is_gone, "The other player has not been away for long enough.")
            }
            Command::Say { .. } | Command::Rename { .. } => {
                let attendee =
                    self.audience.attendees.iter_mut().find(|attendee| attendee.member == doer);
                match attendee.is_some_and(|attendee| {
                    attendee.chat.spend(self.now, CHAT_INTERVAL, CHAT_BURST)
                }) {
                    true => Ok(()),
                    false => {
                        Err(Reason::TooFast
                            .because("That is a lot of lines at once. Wait a moment."))
                    }
                }
            }
            _ => Ok(()),
        }
    }
}
