//! Phones that sleep, people who leave, and the opener's powers.

use stringphone_shared::games::Seat;
use stringphone_shared::room::*;

use crate::world::*;

fn presence(world: &World, viewer: usize) -> Vec<bool> {
    world.room(viewer).players().map(|(_, member)| member.present).collect()
}

#[test]
fn a_phone_locked_for_two_minutes_is_current_within_two_seconds_of_waking() {
    let mut world = World::playing();
    world.frozen.push(BO);
    world[ANA].play("4").unwrap();
    world.run(120_000);
    world.frozen.clear();
    let now = world.network.now();
    world[BO].handle_wake(now);
    world.run(2000);
    assert_eq!((world.moves(BO), world.room(BO).current.seat), ("4".into(), Some(Seat(1))));
}

#[test]
fn a_friend_can_join_while_the_opener_is_away() {
    let mut world = World::opened();
    world.frozen.push(ANA);
    world.run(60_000);
    world.join("Bo");
    world.frozen.clear();
    world.run(2000);
    assert_eq!(
        (world.room(ANA).current.status, world.room(ANA).current.seat),
        (Status::Playing, Some(Seat(0)))
    );
}

#[test]
fn everyone_sees_a_player_go_become_overdue_and_return() {
    let mut world = World::playing();
    world.join("Cy");
    world.play("4");
    world.set_path(BO, CUT, CUT);
    world.run(70_000);
    assert_eq!([ANA, CY].map(|viewer| presence(&world, viewer)), [[true, false]; 2]);
    assert_eq!(world.ask(ANA, Command::Claim), [Reason::NotAllowed]);
    world.run(6000);
    assert!(world.room(CY).player(Seat(1)).unwrap().overdue);

    world.set_path(BO, GOOD, GOOD);
    world.run(6000);
    assert_eq!([ANA, BO, CY].map(|viewer| presence(&world, viewer)), [[true, true]; 3]);
    assert_eq!(world.ask(ANA, Command::Claim), [Reason::NotAllowed]);
}

#[test]
fn after_the_grace_the_win_can_be_claimed_but_downtime_is_no_absence() {
    let mut world = World::playing();
    world.play("44");
    world[BO].leave();
    world.run(120_000);
    assert_eq!(world.ask(ANA, Command::Claim), [Reason::NotAllowed], "Bo owes no move");
    world.play("4");
    world.run(59_000);
    world.restart();
    world.run(30_000);
    assert_eq!(world.ask(ANA, Command::Claim), [Reason::NotAllowed]);
    world.run(50_000);
    assert_eq!(world.ask(ANA, Command::Claim), []);
    let current = &world.room(ANA).current;
    assert_eq!((current.ending, &current.winners[..]), (Some(Ending::Abandoned), &[Seat(0)][..]));
}

#[test]
fn the_openers_powers_pass_on_and_a_stranded_seat_can_be_given_away() {
    let mut world = World::playing();
    world.join("Cy");
    let (ana, cy) = (world.room(ANA).you, world.room(CY).you);
    let give = Command::GiveSeat { seat: Seat(0), member: cy };
    assert_eq!(world.ask(BO, Command::Remove { member: cy }), [Reason::NotAllowed]);
    world[ANA].leave();
    world.run(1000);
    assert!(world.room(BO).is_opener());
    assert_eq!(world.ask(BO, give.clone()), [Reason::NotAllowed]);
    assert_eq!(world.ask(BO, Command::Remove { member: ana }), [Reason::NotAllowed]);
    world.run(60_000);
    assert_eq!(world.ask(BO, give), []);
    world[CY].play("4").unwrap();

    let back = world.visit(Visit::Resume(world.code(), world[ANA].token().clone()), None);
    assert_eq!(
        (world.room(back).is_opener(), world.room(back).current.seat, world.moves(back)),
        (true, None, "4".into())
    );
}

#[test]
fn someone_who_is_removed_is_told_stays_out_and_gives_nobody_a_win() {
    let mut world = World::playing();
    world.join("Cy");
    world.play("44");
    let bo = world.room(BO).you;
    assert_eq!(world.ask(ANA, Command::Remove { member: bo }), []);
    world.restart();
    let again = world.visit(Visit::Resume(world.code(), world[BO].token().clone()), None);
    world.run(5000);
    assert_eq!([BO, again].map(|guest| world.shut_for(guest)), [Some(Reason::Removed); 2]);
    let room = world.room(CY);
    assert_eq!((room.current.seat, room.current.number, room.members.len()), (Some(Seat(1)), 2, 2));
    assert!(room.members.iter().all(|member| member.wins == 0));
}

#[test]
fn someone_removed_by_mistake_can_be_let_back_in_with_their_score() {
    let mut world = World::playing();
    let bo = world.room(BO).you;
    world.act(ANA, Command::Resign);
    world.act(ANA, Command::Remove { member: bo });
    let cy = world.join_and_be_let_in("Cy");
    assert_eq!((world.room(ANA).removed[0].id, world.room(cy).removed.len()), (bo, 0));
    assert_eq!(world.ask(cy, Command::Readmit { member: bo }), [Reason::NotAllowed]);
    assert_eq!(world.ask(ANA, Command::Readmit { member: bo }), []);
    let back = world.resume(BO);
    assert_eq!((world.shut_for(back), world.room(back).member(bo).unwrap().wins), (None, 1));
}

#[test]
fn grace_counts_from_the_start_and_a_player_who_never_moved_loses_nothing() {
    let mut world = World::opened();
    world[ANA].leave();
    world.run(70_000);
    world.join("Bo");
    let ana = world.room(BO).player(Seat(0)).unwrap();
    assert_eq!((ana.overdue, ana.overdue_in, world.room(BO).claim), (false, Some(60_000), None));
    assert_eq!(world.ask(BO, Command::Claim), [Reason::NotAllowed]);
    world.run(60_000);
    assert_eq!(world.room(BO).claim, Some(Claim::CallOff));
    world.act(BO, Command::Claim);
    let room = world.room(BO);
    assert_eq!((room.current.ending, room.draws, room.past), (Some(Ending::CalledOff), 0, 0));
    assert!(room.current.winners.is_empty() && room.members.iter().all(|member| member.wins == 0));
}

#[test]
fn a_player_who_stays_and_never_moves_can_be_claimed_against_even_if_they_redial() {
    let mut world = World::playing();
    world.play("44");
    for _ in 0..4 {
        assert_eq!(world.room(BO).claim, None);
        world.lose_socket(ANA);
        world.run(76_000);
    }
    assert_eq!((world.room(BO).claim, world.room(ANA).claim), (Some(Claim::Win), None));
    world.play("4");
    assert_eq!((world.room(BO).claim, world.room(BO).members[0].overdue), (None, false));
}

#[test]
fn a_player_who_comes_back_cannot_claim_against_the_one_who_waited() {
    let mut world = World::playing();
    world.play("44");
    world[BO].leave();
    world.run(3_600_000);
    let back = world.resume(BO);
    assert_eq!(world.ask(back, Command::Claim), [Reason::NotAllowed]);
}

#[test]
fn a_spectator_can_clear_a_table_that_its_players_have_left_or_long_let_be() {
    for (leavers, wait) in [(&[ANA, BO][..], 60_000), (&[ANA], 600_000)] {
        let mut world = World::with("connect4", None, 2);
        world.play("44");
        leavers.iter().for_each(|&guest| world[guest].leave());
        world.run(wait - 1000);
        assert_eq!(world.room(CY).claim, None);
        world.run(2000);
        assert_eq!(
            (world.ask(CY, Command::Claim), world.room(CY).current.ending),
            (vec![], Some(Ending::CalledOff))
        );
    }
}

#[test]
fn an_idle_room_leaves_memory_and_loads_again() {
    let mut world = World::playing();
    world.play("445");
    world.guests.iter_mut().for_each(Guest::leave);
    world.run(Limits::default().idle.as_millis() as u64 + 1000);
    assert_eq!(world.host.switchboard.rooms().len(), 0);
    let back = world.visit(Visit::Resume(world.code(), world[BO].token().clone()), None);
    assert_eq!((world.moves(back), world.host.switchboard.rooms().len()), ("445".into(), 1));
}
