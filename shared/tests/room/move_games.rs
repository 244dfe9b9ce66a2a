//! Games of the general trait: moves at once, typed, secret and against a deadline; options; standings.

use serde_json::{Value, json};
use stringphone_shared::games::{Game, Level, Options, Seat};
use stringphone_shared::room::*;

use crate::words::{SOUND, Words};
use crate::world::*;

static WORDS: [Game; 1] = [Game::moves::<Words>()];

fn playing(seats: u8, options: Options) -> World {
    let mut world = World::hosting(&WORDS);
    let ana = Entrant { options, ..Entrant::named(Some("Ana".into())) };
    world.call_as(&[], Visit::Open { game: "words".into(), seats: Some(seats) }, ana);
    world.run(500);
    ["Bo", "Cy", "Di"][..usize::from(seats) - 1].iter().for_each(|name| _ = world.join(name));
    world
}

/// Nobody hears of another's word before sending their own.
fn write_together(world: &mut World, words: &[&str]) {
    words.iter().enumerate().for_each(|(guest, word)| world[guest].play(word).unwrap());
    world.run(1000);
}

#[test]
fn seats_that_move_together_are_all_accepted_and_their_text_keeps_its_case() {
    let mut world = playing(3, Options::default());
    assert_eq!(world.room(CY).current.position.acting(), [Seat(0), Seat(1), Seat(2)]);
    write_together(&mut world, &["Één", " Two ", "THREE"]);
    assert!((0..3).all(|guest| world.refusals(guest).is_empty()));
    assert_eq!(world.moves(BO), "ÉénTwoTHREE");
}

#[test]
fn a_move_that_was_meant_for_an_earlier_phase_is_stale() {
    let mut world = playing(2, Options::default());
    world.run(25_000);
    world.set_path(BO, CUT, GOOD);
    world[BO].play("late").unwrap();
    world.run(7000);
    world.set_path(BO, GOOD, GOOD);
    world.run(5000);
    assert_eq!(world.refusals(BO), [Reason::Stale]);
    assert_eq!(world.room(ANA).current.position.view, "[0, 0] None");
}

#[test]
fn the_rules_give_their_own_reason() {
    let mut world = playing(2, Options::default());
    world[ANA].play("r2d2").unwrap();
    world.run(300);
    let said = std::iter::from_fn(|| world[ANA].poll_event()).find_map(|event| match event {
        Event::Refused(refusal) => Some(refusal.message),
        _ => None,
    });
    assert_eq!(said.as_deref(), Some("A word has no digits."));
}

#[test]
fn moves_of_16_kb_are_played_stored_and_survive_a_restart() {
    let mut world = playing(4, Options::default().with("rounds", "9"));
    let long = "\"".repeat(16 * 1024);
    assert!(world[ANA].play(&format!("{long}x")).is_err());
    (0..3).for_each(|_| write_together(&mut world, &[&long[..]; 4]));
    world.restart();
    world.run(20_000);
    assert_eq!(world.room(BO).current.position.view, "[49152, 49152, 49152, 49152] None");
    assert!(world[BO].is_settled() && world.shut_for(BO).is_none());
}

#[test]
fn no_byte_depends_on_a_secret_move_until_it_is_shown() {
    let heard_after = |word: &str| {
        let mut world = World::hosting(&WORDS);
        let enter = |kind: &str, room: &Value| json!({"type": kind, "game": "words", "seats": 2, "room": room, "rules": ["words"]});
        let room = world.exchange(0, enter("open", &Value::Null))[0]["room"].take();
        (1..3).for_each(|peer| drop(world.exchange(peer, enter("join", &room))));
        world.exchange(0, json!({"type": "point", "at": word}));
        world.exchange(0, json!({"type": "move", "match": 1, "ply": 0, "move": word}));
        let mut heard =
            world.exchange(1, json!({"type": "move", "match": 1, "ply": 1, "move": "1"}));
        heard.extend(world.exchange(2, json!({"type": "resync"})));
        world.exchange(0, json!({"type": "resign", "match": 1}));
        heard.extend(world.exchange(1, json!({"type": "history", "match": 1})));
        json!(heard).to_string()
    };
    assert_eq!(heard_after("apple"), heard_after("fig"));
    assert!(heard_after("fig").contains(r#""moves":["?"]"#));
}

#[test]
fn the_host_keeps_the_deadline_and_the_rules_settle_who_missed_it() {
    let mut world = playing(2, Options::default());
    world.run(10_000);
    write_together(&mut world, &["early"]);
    let left = world.room(BO).current.phase_ends_in.unwrap();
    assert!((19_000..20_000).contains(&left), "{left}");
    world.run(17_000);
    assert_eq!(world.room(BO).current.position.view, "[0, 0] None");
    (0..40).for_each(|_| world.run(100));
    assert_eq!(world.room(BO).current.position.view, "[5, 0] None");
    world.restart();
    world.run_until(|world| world.stage(BO).1 == Status::Over);
    assert_eq!(world.room(BO).current.winners, [Seat(0)]);
}

#[test]
fn places_scores_and_teams_reach_the_result_the_score_and_the_history() {
    let mut world = playing(4, Options::default().with("Rounds", " 1").with("teams", "ON"));
    write_together(&mut world, &["aaaaa", "bb", "c", "ddd"]);
    let standings = world.room(BO).current.standings.clone().unwrap();
    assert_eq!(
        json!(standings),
        json!({"winners": [0, 2], "places": [1, 3, 1, 3], "scores": [6, 5, 6, 5], "teams": [0, 1, 0, 1]})
    );
    let score: Vec<_> =
        world.room(BO).members.iter().map(|member| (member.wins, member.points)).collect();
    assert_eq!(score, [(1, 10), (0, 0), (1, 10), (0, 0)]);
    let past = world.history(BO, Some(1)).remove(0);
    assert_eq!(
        (past.standings, past.options.number("rounds"), past.plies),
        (Some(standings), 1, 4)
    );
}

#[test]
fn an_option_that_the_game_lacks_is_refused_with_those_that_it_has() {
    for wrong in [("rounds", "10"), ("colour", "red"), ("teams", "maybe")] {
        let mut world = World::hosting(&WORDS);
        let ana =
            Entrant { options: Options::default().with(wrong.0, wrong.1), ..Entrant::default() };
        world.call_as(&[], Visit::Open { game: "words".into(), seats: None }, ana);
        world.run(500);
        assert!(world.shut_for(ANA).is_some(), "{wrong:?}");
    }
    let mut world = playing(2, Options::default().with("rounds", "3"));
    let propose =
        |options| Command::Propose { game: "words".into(), seats: None, clock: None, options };
    world[ANA].act(propose(Options::default().with("rounds", "0"))).unwrap();
    world.run(300);
    let events =
        format!("{:?}", std::iter::from_fn(|| world[ANA].poll_event()).collect::<Vec<_>>());
    assert!(events.contains("rounds=1..9") && events.contains("teams=on|off"), "{events}");
    assert_eq!(world.ask(ANA, propose(Options::default().with("teams", "yes"))), []);
    assert_eq!(
        json!(world.room(BO).next.as_ref().unwrap().options),
        json!({"rounds": 3, "teams": true})
    );
}

#[test]
fn computers_act_beside_people() {
    let mut world = World::hosting(&WORDS);
    world.open("words", Some(3));
    (0..2).for_each(|_| world.act(ANA, Command::AddComputer { level: Level::Easy }));
    world.run_until(|world| world.moves(ANA).len() == 2);
    assert_eq!(
        (world.moves(ANA), world.room(ANA).current.position.acting()),
        ("??".into(), &[Seat(0)][..])
    );
}

#[test]
fn a_match_from_other_rules_is_closed_and_its_room_lives_on() {
    static NEWER: [Game; 1] = [Game::moves::<Words<SOUND, 2>>()];
    let mut world = playing(2, Options::default());
    write_together(&mut world, &["one", "two"]);
    world.games = &NEWER;
    world.restart();
    world.run_until(|world| world.room(BO).current.ending == Some(Ending::RulesChanged));
    world.run(20_000);
    [ANA, BO].into_iter().for_each(|guest| world.act(guest, Command::Rematch));
    assert_eq!((world.stage(ANA), world.room(ANA).current.version), ((2, Status::Playing), 2));
    assert!(world.room(ANA).members.iter().all(|member| member.wins == 0));
}
