//! Who plays the next match, and who has agreed to it.

use super::situation::Situation;
use crate::games::Game;
use crate::room::state::{Event, Setup};
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::{Ending, Status};

/// The players of the next match, were it to start now.
pub fn line_up(situation: &Situation) -> Vec<MemberId> {
    situation.memo.line_up.get_or_init(|| line_up_without(situation, &[])).clone()
}

/// The players of the next match, were it to start now without some members.
pub fn line_up_without(situation: &Situation, skipped: &[MemberId]) -> Vec<MemberId> {
    let (room, table) = (situation.room, situation.table());
    let mut players =
        if room.agreed.is_empty() { last_players(situation) } else { room.line_up.clone() };
    let is_rematch = table.status == Status::Over
        && table.ending.is_none_or(Ending::counts)
        && table.setup.game == room.next_setup().game;
    // In a turn game, each takes a turn at moving first.
    let takes_turns = situation.rules.is_some() || situation.is_web();
    if is_rematch && room.agreed.is_empty() && takes_turns && !players.is_empty() {
        players.rotate_left(1);
    }
    fit(situation, room.next_setup(), players, skipped)
}

/// The players of the present match. A seat that a computer took over goes back to its player.
pub fn last_players(situation: &Situation) -> Vec<MemberId> {
    let table = situation.table();
    let owner = |(seat, player)| {
        let handover = table.handovers.iter().rfind(|handover| handover.seat == seat);
        handover.filter(|_| situation.room.is_computer(player)).map_or(player, |from| from.member)
    };
    let mut players = Vec::new();
    for player in table.seated().map(owner) {
        // Someone who dropped out may have been given another seat since.
        if !players.contains(&player) {
            players.push(player);
        }
    }
    players
}

/// Fits players to a setup: some may have to make way, and others come in.
pub fn fit(
    situation: &Situation,
    setup: &Setup,
    mut players: Vec<MemberId>,
    skipped: &[MemberId],
) -> Vec<MemberId> {
    let (room, seats) = (situation.room, usize::from(setup.seats));
    let is_web = situation.is_web_game(setup);
    let is_here = |id: MemberId| {
        situation.is_here(id) && !skipped.contains(&id) && !(is_web && room.is_computer(id))
    };
    players.retain(|&id| {
        (is_here(id) || (situation.is_person(id) && !setup.is_party()))
            && !room.sitting_out.contains(&id)
    });
    while players.len() > seats {
        let rank = |id| (!is_here(id), room.is_computer(id), !has_won(situation, id));
        let last = (0..players.len()).max_by_key(|&index| rank(players[index]));
        players.remove(last.unwrap_or_default());
    }

    // Once someone has agreed to a line-up, nobody who is here loses their place in it.
    let is_open = room.agreed.is_empty();
    let newcomers: Vec<_> =
        waiting(situation).filter(|&id| is_here(id) && !players.contains(&id)).collect();
    let mut staying = players.clone();
    for newcomer in newcomers {
        let has_asked =
            room.queue.contains(&newcomer) || (room.rotates && !room.is_computer(newcomer));
        let find =
            |suits: &dyn Fn(MemberId) -> bool| staying.iter().copied().rfind(|&id| suits(id));
        let absent = find(&|id| !is_here(id));
        let computer = find(&|id| is_open && room.is_computer(id));
        // Somebody stays on, so that the match still waits for a player of the last one to agree.
        let may_yield = is_open
            && situation.table().status == Status::Over
            && (staying.len() > 1 || seats == 1);
        let loser = match room.rotates {
            true => room.veterans.iter().copied().find(|id| may_yield && staying.contains(id)),
            false => find(&|id| may_yield && !has_won(situation, id)),
        };
        let leaver = match () {
            () if players.len() < seats => {
                players.push(newcomer);
                continue;
            }
            () if has_asked => absent.or(computer).or(loser),
            () if room.is_computer(newcomer) => absent,
            () => computer.filter(|_| setup.is_party()),
        };
        staying.retain(|&id| Some(id) != leaver);
        players.iter_mut().filter(|id| Some(**id) == leaver).for_each(|id| *id = newcomer);
    }
    players
}

/// The members in the order in which they get a seat: those who asked, other people, computers.
pub fn waiting<'a>(situation: &Situation<'a>) -> impl Iterator<Item = MemberId> + use<'a> {
    let room = situation.room;
    let others = move |computers: bool| {
        let members = room
            .members
            .iter()
            .filter(move |member| member.computer.is_some() == computers && !member.is_screen);
        members
            .map(|member| member.id)
            .filter(|id| !room.queue.contains(id) && !room.sitting_out.contains(id))
    };
    let computers = others(true).filter(|&id| room.table.seat_of(id).is_none());
    room.queue.iter().copied().chain(others(false)).chain(computers)
}

/// Puts those people at the end of the queue who have to make way for this line-up, or in a rotation all who are not in it.
pub fn requeue(situation: &Situation, line_up: &[MemberId]) -> Option<Event> {
    let (room, last) = (situation.room, last_players(situation));
    let others = waiting(situation).filter(|id| room.rotates && !last.contains(id));
    let is_left_out = |&id: &MemberId| {
        situation.is_person(id)
            && situation.is_here(id)
            && ![line_up, &room.queue, &room.sitting_out].iter().any(|list| list.contains(&id))
    };
    let left_out: Vec<_> = others.chain(last.iter().copied()).filter(is_left_out).collect();
    (!left_out.is_empty()).then(|| Event::Queued([&room.queue[..], &left_out].concat()))
}

/// Those who have agreed to this line-up. An agreement to play one opponent is none to play another.
pub fn agreed(situation: &Situation, line_up: &[MemberId]) -> Vec<MemberId> {
    let room = situation.room;
    let still_holds =
        room.next_setup().is_party() || line_up.iter().all(|player| room.line_up.contains(player));
    room.agreed.iter().copied().filter(|id| still_holds && line_up.contains(id)).collect()
}

/// The people in a line-up who have yet to agree. Asking for a seat counts as agreeing, and a party
/// takes its spectators along unasked.
pub fn undecided(situation: &Situation, line_up: &[MemberId]) -> Vec<MemberId> {
    let (room, agreed) = (situation.room, agreed(situation, line_up));
    let is_asked = |id| room.table.seat_of(id).is_some() || !room.next_setup().is_party();
    let is_undecided = |&id: &MemberId| {
        situation.is_person(id)
            && is_asked(id)
            && !agreed.contains(&id)
            && !room.queue.contains(&id)
    };
    line_up.iter().copied().filter(is_undecided).collect()
}

/// Whether these are enough for the next match. Someone who plays alone must have chosen to.
pub fn are_enough(situation: &Situation, players: &[MemberId]) -> bool {
    let (setup, table) = (situation.room.next_setup(), situation.table());
    let was_alone = table.status == Status::Over && table.players.len() == 1;
    players.len() >= setup.seats.min(2 - u8::from(was_alone)).max(fewest(situation)).into()
}

/// Whether the opener may begin without waiting for anyone.
pub fn can_start_alone(situation: &Situation, players: &[MemberId]) -> bool {
    situation.table().status == Status::Waiting
        && !situation.room.quick
        && players.len() == 1
        && fewest(situation) == 1
}

fn fewest(situation: &Situation) -> u8 {
    Game::find(situation.games, &situation.room.next_setup().game)
        .map_or(0, |game| *game.info.seats.start())
}

fn has_won(situation: &Situation, id: MemberId) -> bool {
    let table = situation.table();
    table.seat_of(id).is_some_and(|seat| table.winners.contains(&seat))
}
