//! Who plays what next: changes of game, rematches, and spectators who take a turn.

use stringphone_shared::games::{Level, Seat};
use stringphone_shared::room::Status::{Over, Playing, Waiting};
use stringphone_shared::room::*;

use crate::world::*;

const QUEUE: Command = Command::Queue { wanted: true };

#[test]
fn a_room_changes_its_game_between_matches_and_keeps_its_score() {
    let mut world = World::playing();
    let chess = propose("Chess");
    world.play("1");
    world.act(ANA, chess.clone());
    world.act(BO, Command::Resign);
    world.act(BO, chess.clone());
    assert_eq!(
        (world.refusals(ANA), world.refusals(BO)),
        (vec![Reason::WrongStage], vec![Reason::NotAllowed])
    );
    world.switch_to("Chess");
    world.restart();
    world.act(ANA, Command::Move { text: "e2e4".into() });
    world.run(6000);
    assert_eq!((world.moves(BO), world.room(BO).members[0].wins), ("e2e4".into(), 1));
}

#[test]
fn a_spectator_who_asks_takes_the_losers_seat() {
    let mut world = World::playing();
    let [_, di] = ["Cy", "Di"].map(|name| world.join(name));
    world.act(di, Command::Queue { wanted: true });
    world.act(BO, Command::Resign);
    world.act(ANA, Command::Rematch);
    assert_eq!(
        (world.players(ANA), world.names(ANA, &world.room(ANA).queue)),
        (vec!["Di", "Ana"], vec!["Bo"])
    );
}

#[test]
fn a_winner_can_sit_out_until_they_ask_again_and_whoever_loses_an_announced_seat_is_in_line() {
    let mut world = World::with("connect4", None, 2);
    world.act(BO, Command::Resign);
    world.act(CY, QUEUE);
    assert_eq!(world.names(ANA, &world.room(ANA).queue), ["Cy", "Bo"]);
    world.act(ANA, Command::SitOut);
    world.act(CY, Command::Rematch);
    assert_eq!((world.players(ANA), world.stage(ANA)), (vec!["Bo", "Cy"], (2, Status::Playing)));
    world.act(BO, Command::Resign);
    assert!(!world.next_players(ANA).contains(&"Ana"));
    world.act(ANA, QUEUE);
    assert!(world.next_players(ANA).contains(&"Ana"));
}

#[test]
fn in_a_rotation_everyone_plays_equally_often_whoever_wins() {
    let mut world = World::with("connect4", None, 3);
    world.act(ANA, Command::Rotate { wanted: true });
    let mut played = [0; 4];
    for number in 1..=9 {
        assert_eq!(world.stage(ANA), (number, Status::Playing));
        let seated: Vec<_> =
            (0..4).filter(|&guest| world.room(guest).current.seat.is_some()).collect();
        seated.iter().for_each(|&guest| played[guest] += u32::from(number > 1));
        world.act(seated[1], Command::Resign);
        (0..4).for_each(|guest| world.act(guest, Command::Rematch));
    }
    assert_eq!(played, [4; 4]);
}

#[test]
fn a_party_whose_size_nobody_chose_waits_for_its_opener_though_it_is_full() {
    let mut world = World::with("telephone", None, 0);
    (1..12).for_each(|_| _ = world.join("Friend"));
    assert_eq!((world.stage(ANA), world.players(ANA).len()), ((1, Status::Waiting), 12));
    world.act(ANA, Command::Start);
    assert_eq!(world.stage(ANA), (1, Status::Playing));
}

#[test]
fn a_result_names_who_played_whoever_is_given_the_seat_afterwards() {
    let mut world = World::with("connect4", None, 2);
    world.play("44");
    world.act(ANA, Command::Resign);
    world[BO].leave();
    world.run(61_000);
    let result = world.room(ANA).current.clone();
    let give = Command::GiveSeat { seat: Seat(1), member: world.room(CY).you };
    assert_eq!((world.ask(ANA, give), &world.room(ANA).current), (vec![], &result));
    world.act(ANA, Command::Rematch);
    assert_eq!((world.players(CY), world.stage(CY)), (vec!["Cy", "Ana"], (2, Playing)));
    let past = world.history(CY, None).remove(0);
    assert_eq!((past.names, past.winners), (vec!["Ana".into(), "Bo".into()], vec![Seat(1)]));
}

#[test]
fn a_change_of_game_or_clock_keeps_the_players_and_the_result_until_they_agree() {
    let timed = Command::Propose {
        game: "connect4".into(),
        seats: None,
        clock: "5+0".parse().ok(),
        options: Default::default(),
    };
    for (change, players) in [
        (propose("chess"), ["Cy", "Ana"]),
        (timed, ["Ana", "Cy"]),
        (propose("liars-dice"), ["Cy", "Ana"]),
    ] {
        // Cy came last, took Bo's seat, and has won.
        let mut world = World::with("connect4", None, 2);
        world.act(CY, QUEUE);
        world.act(BO, Command::Resign);
        world.act(ANA, Command::Rematch);
        world.act(BO, Command::Queue { wanted: false });
        world.act(ANA, Command::Resign);
        world.act(ANA, change);
        assert_eq!((world.stage(CY), &world.next_players(CY)[..2]), ((2, Over), &players[..]));
        assert_eq!(world.ask(ANA, Command::Start), [Reason::NotAllowed]);
        world.act(ANA, Command::Rematch);
        assert_eq!(world.stage(CY), (2, Over));
        let next = world.room(CY).next.clone().unwrap();
        world.act(CY, Command::Rematch);
        let current = &world.room(CY).current;
        assert_eq!(
            (current.status, &current.game, &current.players),
            (Playing, &next.game, &next.players)
        );
        assert_eq!(current.clocks.as_ref().map(|clocks| clocks.control), next.clock);
    }
}

#[test]
fn a_change_before_the_first_move_or_in_a_lobby_starts_nothing_unasked() {
    for (game, number) in [("connect4", 2), ("worm", 1)] {
        let mut world = World::with(game, None, 1);
        world.act(ANA, propose("othello"));
        world.act(BO, Command::Rematch);
        assert_eq!((world.stage(BO), world.players(BO)), ((number, Waiting), vec!["Ana", "Bo"]));
        world.act(ANA, Command::Rematch);
        assert_eq!(world.stage(BO), (number, Playing));
    }
}

#[test]
fn a_smaller_game_keeps_the_winner_and_drops_the_computer() {
    let mut world = World::with("liars-dice", Some(4), 2);
    world.act(ANA, Command::AddComputer { level: Level::Easy });
    while world.stage(ANA).1 != Over {
        for guest in [ANA, BO, CY] {
            // Cy doubts, and the other two bid what cannot be.
            let legal = world.room(guest).current.position.legal.clone();
            if let Some(text) =
                legal.iter().rfind(|text| guest == CY || *text != "liar").or(legal.last())
            {
                world[guest].play(text).unwrap();
            }
            world.run(400);
        }
    }
    let winner = world.players(ANA)[world.room(ANA).current.winners[0].index()].to_string();
    world.act(ANA, propose("chess"));
    let next = world.next_players(ANA);
    assert!(
        next.len() == 2
            && !next.contains(&"Bolt")
            && (winner == "Bolt" || next.contains(&&*winner)),
        "{next:?}"
    );
}

#[test]
fn everyone_sees_who_plays_next_and_asking_for_a_rematch_benches_nobody() {
    let mut world = World::with("connect4", None, 2);
    world.act(BO, Command::Resign);
    world.act(CY, QUEUE);
    assert!([ANA, BO, CY].iter().all(|&guest| world.next_players(guest) == ["Cy", "Ana"]));
    assert_eq!(world.ask(BO, Command::Rematch), [Reason::NotSeated]);

    world.act(CY, Command::Queue { wanted: false });
    world.act(BO, Command::Rematch);
    world.act(CY, QUEUE);
    world.act(ANA, Command::Rematch);
    assert_eq!((world.players(CY), world.room(CY).queue.len()), (vec!["Bo", "Ana"], 1));
}

#[test]
fn when_the_winner_leaves_the_loser_plays_a_spectator_or_a_computer() {
    for (guest, command, opponent) in
        [(CY, QUEUE, "Cy"), (BO, Command::AddComputer { level: Level::Easy }, "Bolt")]
    {
        let mut world = World::with("connect4", None, 2);
        world.act(BO, Command::Resign);
        world.act(BO, Command::Rematch);
        world[ANA].leave();
        world.run(300);
        world.act(guest, command);
        assert_eq!(world.stage(BO), (1, Over), "Bo agreed to play Ana, and nobody else");
        world.act(BO, Command::Rematch);
        assert_eq!((world.stage(BO), world.players(BO)), ((2, Playing), vec!["Bo", opponent]));
    }
}

#[test]
fn the_others_start_without_an_opener_who_has_left() {
    for seats in [None, Some(3)] {
        let mut world = World::with("liars-dice", seats, 1);
        world[ANA].leave();
        world.join("Cy");
        assert_eq!(world.stage(CY), (1, Waiting));
        world.act(BO, Command::Start);
        assert_eq!((world.stage(CY), world.players(CY)), ((1, Playing), vec!["Bo", "Cy"]));
    }
}

#[test]
fn the_others_can_start_without_someone_who_is_there_and_never_answers() {
    let mut world = World::with("liars-dice", None, 2);
    [BO, CY].into_iter().for_each(|guest| world.act(guest, Command::Rematch));
    assert_eq!(
        (world.room(BO).claim, world.room(ANA).members[0].overdue_in.is_some()),
        (None, true)
    );
    world.run(60_000);
    assert_eq!((world.room(BO).claim, world.room(ANA).claim), (Some(Claim::Start), None));
    world.act(BO, Command::Claim);
    assert_eq!((world.stage(ANA), world.players(ANA)), ((1, Playing), vec!["Bo", "Cy"]));
}

#[test]
fn a_party_waits_a_moment_for_a_player_who_reloads() {
    let mut world = World::with("liars-dice", None, 2);
    [ANA, BO].into_iter().for_each(|guest| world.act(guest, Command::Rematch));
    world[CY].leave();
    world.run(5000);
    assert_eq!(world.stage(ANA), (1, Waiting));
    world.run(6000);
    assert_eq!((world.stage(ANA), world.players(ANA)), ((1, Playing), vec!["Ana", "Bo"]));
}

#[test]
fn players_who_never_agree_to_a_proposed_match_make_way_for_the_queue() {
    let mut world = World::playing();
    let queue = ["Cy", "Di"].map(|name| world.join(name));
    world.act(ANA, propose("chess"));
    queue.iter().for_each(|&guest| world.act(guest, Command::Queue { wanted: true }));
    assert_eq!(world.ask(queue[0], Command::Claim), [Reason::NotAllowed]);
    world.run(61_000);
    world.act(queue[0], Command::Claim);
    assert_eq!(world.players(ANA), ["Di", "Cy"]);
}
