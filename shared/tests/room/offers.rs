//! Draws and takebacks, by consent.

use serde_json::json;
use stringphone_shared::room::*;

use crate::clocks::{left, timed};
use crate::world::*;

const DRAW: Proposal = Proposal::Draw;
const TAKEBACK: Proposal = Proposal::Takeback;

#[test]
fn a_draw_needs_the_other_player_and_lapses_when_they_move() {
    let mut world = World::playing();
    world.act(ANA, Command::Offer { what: DRAW });
    world.act(ANA, Command::Accept { what: DRAW });
    world.act(BO, Command::Accept { what: TAKEBACK });
    world.play("1");
    assert!(world.room(BO).current.offer.is_some());
    world.play("2");
    assert_eq!(
        (world.room(BO).current.offer, world.refusals(ANA), world.refusals(BO)),
        (None, vec![Reason::Stale], vec![Reason::Stale])
    );

    world.act(BO, Command::Offer { what: DRAW });
    world.act(ANA, Command::Accept { what: DRAW });
    assert_eq!((world.room(BO).current.ending, world.room(BO).draws), (Some(Ending::Agreed), 1));
}

#[test]
fn an_offer_that_was_declined_cannot_be_repeated_in_that_turn() {
    let mut world = World::playing();
    world.act(ANA, Command::Offer { what: DRAW });
    world.act(BO, Command::Decline);
    world.act(ANA, Command::Offer { what: DRAW });
    assert_eq!(
        (world.room(BO).current.offer, world.refusals(ANA)),
        (None, vec![Reason::NotAllowed])
    );
}

#[test]
fn a_game_with_secrets_has_no_takebacks() {
    let mut world = World::empty();
    world.open("liars-dice", Some(2));
    world.join("Bo");
    world.act(ANA, Command::Move { text: "1x1".into() });
    world.act(ANA, Command::Offer { what: TAKEBACK });
    assert_eq!(world.refusals(ANA), [Reason::NotAllowed]);
}

#[test]
fn a_move_held_back_until_after_a_takeback_is_discarded() {
    let mut world = World::opened();
    world.exchange(0, json!({"type": "join", "room": world.code()}));
    world.play("4");
    world.act(ANA, Command::Offer { what: TAKEBACK });
    world.exchange(0, json!({"type": "accept", "match": 1, "what": "takeback"}));
    world.play("5");
    let held = world.exchange(0, json!({"type": "move", "match": 1, "ply": 1, "move": "4"}));
    assert_eq!(
        (&held.last().unwrap()["error"]["reason"], world.moves(ANA)),
        (&json!("stale"), "5".into())
    );
    world.exchange(0, json!({"type": "move", "match": 1, "ply": 1, "takebacks": 1, "move": "6"}));
    assert_eq!(world.moves(ANA), "56");
}

#[test]
fn a_takeback_that_crosses_the_reply_undoes_the_askers_move_and_each_clock_stays() {
    for bos_lag in [0, 50] {
        let mut world = timed("5+0");
        world.run(7000);
        world.play("3");
        world.run(3000);
        world[BO].play("4").unwrap();
        world.run(50 - bos_lag);
        world[ANA].act(Command::Offer { what: TAKEBACK }).unwrap();
        world.run(20_000);
        world.act(BO, Command::Accept { what: TAKEBACK });
        assert_eq!(
            (world.moves(ANA), world.moves(BO), left(&world)),
            ("12".into(), "12".into(), vec![273, 297])
        );

        world.restart();
        world.run(6000);
        world.play("5");
        assert_eq!((world.moves(BO), left(&world)[1]), ("125".into(), 297));
    }
}

#[test]
fn two_offers_of_a_draw_that_cross_make_a_draw() {
    let mut world = World::playing();
    world[ANA].act(Command::Offer { what: DRAW }).unwrap();
    world.act(BO, Command::Offer { what: DRAW });
    assert_eq!((world.room(ANA).current.ending, world.room(ANA).draws), (Some(Ending::Agreed), 1));
}

#[test]
fn a_decline_is_told_until_the_next_move_and_a_withdrawal_is_not() {
    let mut world = World::playing();
    for (answerer, is_told) in [(ANA, false), (BO, true)] {
        world.act(ANA, Command::Offer { what: DRAW });
        let offer = world.room(ANA).current.offer;
        world.act(answerer, Command::Decline);
        assert_eq!(
            (world.room(ANA).current.offer, world.room(ANA).current.declined),
            (None, offer.filter(|_| is_told))
        );
        world.play("1");
        assert_eq!(world.room(ANA).current.declined, None);
    }
}

#[test]
fn a_takeback_takes_the_increments_back_too() {
    let mut world = timed("1+10");
    world.run(3000);
    for _ in 0..3 {
        world.play("34");
        world.act(ANA, Command::Offer { what: TAKEBACK });
        world.act(BO, Command::Accept { what: TAKEBACK });
    }
    let left = left(&world);
    assert!((54..=57).contains(&left[0]) && left[1] == 60, "{left:?}");
}
