//! After a removal newcomers knock, and a shared screen never hears the chat.

use serde_json::json;
use stringphone_shared::room::*;

use crate::world::*;

/// Ana has removed Bo, and Cy watches.
fn after_a_removal() -> World {
    let mut world = World::with("connect4", None, 2);
    world.act(ANA, Command::Say { text: "a secret".into() });
    world.act(ANA, Command::Remove { member: world.room(BO).you });
    world
}

fn first_knock(world: &World) -> u32 {
    world.room(ANA).knocks[0].id
}

#[test]
fn a_newcomer_learns_nothing_until_the_opener_lets_them_in() {
    let mut world = after_a_removal();
    for (peer, screen) in [(0, false), (1, true)] {
        let join = json!({"type": "join", "room": world.code(), "name": "Bo", "screen": screen});
        assert_eq!(world.exchange(peer, join), [json!({"type": "knocked"})]);
    }
    let stored = world.journal.clone();
    let di = world.join("Di");
    let knocks: Vec<_> =
        world.room(ANA).knocks.iter().map(|each| (&*each.name, each.screen)).collect();
    assert_eq!(knocks, [("Bo 2", false), ("Bo 3", true), ("Di", false)]);
    assert!(world.room(CY).knocks.is_empty() && world.journal == stored);

    let knock = world.room(ANA).knocks[2].id;
    assert_eq!(world.ask(CY, Command::Admit { knock }), [Reason::NotAllowed]);
    assert_eq!(world[di].connection(), Connection::Knocking);
    world.act(ANA, Command::Admit { knock });
    assert_eq!((&*world[di].chat()[0].text, world.room(ANA).knocks.len()), ("a secret", 2));

    world.act(ANA, Command::Say { text: "another".into() });
    world.exchange(0, json!({"type": "history"}));
    assert!(world.heard(0).is_empty() && world.heard(1).is_empty());
}

#[test]
fn a_knock_ends_when_it_is_refused_the_newcomer_leaves_or_the_room_is_locked() {
    let mut world = after_a_removal();
    let [di, ed, flo] = ["Di", "Ed", "Flo"].map(|name| world.join(name));
    world.act(ANA, Command::Refuse { knock: first_knock(&world) });
    let gone = first_knock(&world);
    world[ed].leave();
    world.run(300);
    assert_eq!(world.ask(ANA, Command::Admit { knock: gone }), [Reason::Stale]);
    assert_eq!((world.shut_for(di), world.room(ANA).knocks.len()), (Some(Reason::NotAllowed), 1));
    world.act(ANA, Command::Lock);
    assert_eq!((world.shut_for(flo), world.room(ANA).knocks.len()), (Some(Reason::NotAllowed), 0));
}

#[test]
fn a_knock_outlasts_a_restart_and_members_return_without_one() {
    let mut world = after_a_removal();
    let di = world.join("Di");
    let knock = first_knock(&world);
    world.restart();
    [ANA, CY, di].into_iter().for_each(|guest| world.lose_socket(guest));
    world.run(1000);
    assert!(matches!(world[CY].connection(), Connection::Online { .. }));
    assert_eq!(world.ask(ANA, Command::Admit { knock }), []);
    assert!(world[di].confirmed().is_some());
}

#[test]
fn the_door_is_open_again_once_nobody_is_removed_and_a_removed_computer_never_shuts_it() {
    let mut world = after_a_removal();
    world.act(ANA, Command::Readmit { member: world.room(ANA).removed[0].id });
    let di = world.join("Di");
    assert!(world[di].confirmed().is_some());

    let mut world = World::opened();
    world.act(ANA, Command::AddComputer { level: Default::default() });
    world.act(ANA, Command::Remove { member: world.room(ANA).current.players[1] });
    world.join("Bo");
    assert!(world[BO].confirmed().is_some());
}

#[test]
fn a_full_room_does_not_forget_a_removal_and_an_empty_one_says_that_nobody_answers() {
    let mut limits = Limits::default();
    (limits.members, limits.idle) = (3, std::time::Duration::from_secs(30));
    let mut world = World::new(GOOD, limits, 1);
    world.open("connect4", None);
    world.join("Bo");
    world.act(ANA, Command::Remove { member: world.room(BO).you });
    for _ in 0..4 {
        let guest = world.join("Sam");
        world.act(ANA, Command::Admit { knock: first_knock(&world) });
        assert!(world[guest].confirmed().is_some());
        world[guest].leave();
    }
    world[ANA].leave();
    let late = world.join("Di");
    world.run(31_000);
    assert_eq!(
        (world.shut_for(late), world.host.switchboard.rooms().len()),
        (Some(Reason::NotAllowed), 0)
    );
}

#[test]
fn a_shared_screen_is_sent_no_chat_however_it_comes_in() {
    let mut world = World::playing();
    world.act(ANA, Command::Say { text: "secret one".into() });
    let (room, token) = (world.code(), "a".repeat(32));
    let entries = [
        json!({"type": "join", "room": room, "token": token, "screen": true}),
        json!({"type": "resume", "room": room, "token": token}),
    ];
    for (peer, entry) in entries.into_iter().enumerate() {
        let mut heard = world.exchange(peer, entry);
        world.act(BO, Command::Say { text: "secret two".into() });
        heard.extend(world.heard(peer));
        assert!(heard[0]["type"] == "welcome" && !json!(heard).to_string().contains("secret"));
    }
}

#[test]
fn a_peek_is_no_visit_and_a_failed_one_does_not_say_whether_the_room_exists() {
    let mut world = World::opened();
    let (room, own) = (world.code(), world[ANA].token().clone());
    world[ANA].leave();
    world.restart();
    let peek = |room, token| json!({"type": "resume", "room": room, "token": token, "peek": true});
    assert_eq!(world.exchange(0, peek(json!(room), json!(own)))[0]["type"], "snapshot");
    assert_eq!(world.host.switchboard.rooms().len(), 0);
    let wrong = json!("a".repeat(32));
    let answer = world.exchange(0, peek(json!(room), wrong.clone()));
    assert_eq!(answer[0]["error"]["reason"], "unknown_room");
    assert_eq!(answer, world.exchange(0, peek(json!("ZZZZZZ"), wrong)));
}
