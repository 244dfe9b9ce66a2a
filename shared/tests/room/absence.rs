//! Phones that sleep, people who leave, and the opener's powers.

use stringphone_shared::games::Seat;
use stringphone_shared::room::*;

use crate::world::*;

const CY: usize = 2;

fn presence(world: &World, viewer: usize) -> Vec<bool> {
    world.room(viewer).players().map(|(_, member)| member.present).collect()
}

fn ask(world: &mut World, guest: usize, command: Command) -> Vec<Reason> {
    world[guest].act(command).unwrap();
    world.run(300);
    world.refusals(guest)
}

#[test]
fn s1_a_phone_locked_for_two_minutes_is_current_within_two_seconds_of_waking() {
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
fn s2_a_friend_can_join_while_the_opener_is_away() {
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
fn s4_everyone_sees_a_player_go_become_overdue_and_return() {
    let mut world = World::playing();
    world.join("Cy");
    world.set_path(BO, CUT, CUT);
    world.run(70_000);
    assert_eq!([ANA, CY].map(|viewer| presence(&world, viewer)), [[true, false]; 2]);
    assert_eq!(ask(&mut world, ANA, Command::Claim), [Reason::NotAllowed]);
    world.run(6000);
    assert!(world.room(CY).player(Seat(1)).unwrap().overdue);

    world.set_path(BO, GOOD, GOOD);
    world.run(6000);
    assert_eq!([ANA, BO, CY].map(|viewer| presence(&world, viewer)), [[true, true]; 3]);
    assert_eq!(ask(&mut world, ANA, Command::Claim), [Reason::NotAllowed]);
}

#[test]
fn after_the_grace_the_win_can_be_claimed_but_downtime_is_no_absence() {
    let mut world = World::playing();
    world[BO].leave();
    world.run(59_000);
    world.restart();
    world.run(30_000);
    assert_eq!(ask(&mut world, ANA, Command::Claim), [Reason::NotAllowed]);
    world.run(40_000);
    assert_eq!(ask(&mut world, ANA, Command::Claim), []);
    let current = &world.room(ANA).current;
    assert_eq!((current.ending, &current.winners[..]), (Some(Ending::Abandoned), &[Seat(0)][..]));
}

#[test]
fn the_openers_powers_pass_on_and_a_stranded_seat_can_be_given_away() {
    let mut world = World::playing();
    world.join("Cy");
    let (ana, cy) = (world.room(ANA).you, world.room(CY).you);
    let give = Command::GiveSeat { seat: Seat(0), member: cy };
    assert_eq!(ask(&mut world, BO, Command::Remove { member: cy }), [Reason::NotAllowed]);
    world[ANA].leave();
    world.run(1000);
    assert!(world.room(BO).is_opener());
    assert_eq!(ask(&mut world, BO, give.clone()), [Reason::NotAllowed]);
    assert_eq!(ask(&mut world, BO, Command::Remove { member: ana }), [Reason::NotAllowed]);
    world.run(60_000);
    assert_eq!(ask(&mut world, BO, give), []);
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
    assert_eq!(ask(&mut world, ANA, Command::Remove { member: bo }), []);
    world.restart();
    let again = world.visit(Visit::Resume(world.code(), world[BO].token().clone()), None);
    world.run(5000);
    assert_eq!([BO, again].map(|guest| world.shut_for(guest)), [Some(Reason::Removed); 2]);
    let room = world.room(CY);
    assert_eq!((room.current.seat, room.current.number, room.members.len()), (Some(Seat(1)), 2, 2));
    assert!(room.members.iter().all(|member| member.wins == 0));
}

#[test]
fn an_idle_room_leaves_memory_and_loads_again() {
    let mut world = World::playing();
    world.play("445");
    world.guests.iter_mut().for_each(Guest::leave);
    world.run(Limits::default().idle.as_millis() as u64 + 1000);
    assert_eq!(world.switchboard.rooms().len(), 0);
    let back = world.visit(Visit::Resume(world.code(), world[BO].token().clone()), None);
    assert_eq!((world.moves(back), world.switchboard.rooms().len()), ("445".into(), 1));
}
