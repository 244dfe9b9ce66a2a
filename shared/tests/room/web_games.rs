//! A match whose state is a log.

use stringphone_shared::Random;
use stringphone_shared::games::stock::connect4::Connect4;
use stringphone_shared::games::{Game, Info, Seat};
use stringphone_shared::physical::sim::Conditions;
use stringphone_shared::room::*;

use crate::world::*;

const GAMES: &[Game] = &[
    Game::web(Info::web("poll", "Poll", 0..=0, 7)),
    Game::web(Info::web("duel", "Duel", 2..=2, 7)),
    Game::turns::<Connect4>(),
];

/// What one member's copy of the game has been told.
struct Copy {
    web: WebGuest,
    log: Vec<String>,
    casts: Vec<Vec<u8>>,
    refusals: Vec<String>,
}

struct Party {
    world: World,
    copies: Vec<Copy>,
}

impl Party {
    fn of(game: &str, members: usize) -> Self {
        let mut party = Self { world: World::hosting(GAMES), copies: Vec::new() };
        party.enter(Visit::Open { game: game.into(), seats: None });
        (1..members).for_each(|_| party.enter(Visit::Join(party.world.code())));
        party
    }

    fn enter(&mut self, visit: Visit) {
        let guest = self.world.call(GAMES, visit, None);
        self.world.run(500);
        self.copies.push(self.load(guest, ""));
    }

    fn load(&self, guest: usize, saved: &str) -> Copy {
        let random = Random::seeded(self.world.network.now().as_millis());
        let mut web = WebGuest::new(self.world.room(guest).current.number, saved, random);
        web.listen(0);
        Copy { web, log: Vec::new(), casts: Vec::new(), refusals: Vec::new() }
    }

    fn send(&mut self, guest: usize, update: impl ToString) {
        self.copies[guest].web.send_update(update.to_string(), Notes::default()).unwrap();
    }

    fn run(&mut self, millis: u64) {
        for _ in 0..millis / 5 {
            let now = self.world.network.now();
            for (guest, copy) in self.world.guests.iter_mut().zip(&mut self.copies) {
                std::iter::from_fn(|| guest.poll_event())
                    .for_each(|event| copy.web.handle_event(&event));
                while let Some(event) = copy.web.poll_event() {
                    match event {
                        WebEvent::Updates { first, updates, .. } => {
                            assert_eq!(first as usize, copy.log.len() + 1);
                            copy.log.extend(updates)
                        }
                        WebEvent::Cast(_, bytes) => copy.casts.push(bytes),
                        WebEvent::Refused(refusal) => copy.refusals.push(refusal.message),
                    }
                }
                std::iter::from_fn(|| copy.web.poll_message(now))
                    .for_each(|(delivery, message)| guest.send(delivery, &message));
            }
            self.world.run(5);
        }
    }

    fn settle(&mut self, updates: usize) {
        let start = self.world.network.now();
        while self.copies.iter().any(|copy| copy.log.len() < updates) {
            assert!(
                (self.world.network.now() - start).as_secs() < 600,
                "{:?}",
                self.copies.iter().map(|copy| copy.log.len()).collect::<Vec<_>>()
            );
            self.run(100);
        }
        assert!(
            self.copies
                .iter()
                .all(|copy| copy.log.len() == updates && copy.log == self.copies[0].log)
        );
    }
}

/// Text that hardly compresses, and that doubles when it is escaped.
fn noise(bytes: usize, random: &mut Random) -> String {
    (0..bytes)
        .map(|_| *random.pick(b"\"\\abcdefghijklmnopqrstuvwxyz0123456789").unwrap() as char)
        .collect()
}

#[test]
fn every_update_comes_once_and_in_one_order_through_loss_lost_links_reloads_and_restarts() {
    for seed in 0..6 {
        let (mut party, mut random) = (Party::of("poll", 3), Random::seeded(seed));
        let bad =
            Conditions { loss_percent: 5, duplicate_percent: 10, reorder_percent: 10, ..GOOD };
        (0..3).for_each(|guest| party.world.set_path(guest, bad, bad));
        for number in 0..150 {
            let guest = random.below(3) as usize;
            let size = *random.pick(&[0, 10, 10, 10, 3000, 3000, 40_000]).unwrap();
            party.send(guest, format!("{guest} {number:03} é{}", noise(size, &mut random)));
            party.run(random.below(3).pow(7).into());
            match random.below(25) {
                0 => party.world.lose_socket(guest),
                1 => party.copies[guest] = party.load(guest, &party.copies[guest].web.save()),
                2 => {
                    // The store may have taken any number of the last records.
                    party.world.store_is_down = true;
                    party.run(100);
                    (0..random.below(3)).for_each(|_| _ = party.world.store_one());
                    party.world.restart();
                    party.world.store_is_down = false;
                }
                _ => {}
            }
        }
        party.settle(150);
        party.world.restart();
        party.world.run(10_000);
        party.enter(Visit::Join(party.world.code()));
        party.settle(150);
        for sender in ["0", "1", "2"] {
            let own = party.copies[3].log.iter().filter(|update| update.starts_with(sender));
            assert!(own.is_sorted_by(|one, next| one[..5] < next[..5]));
        }
    }
}

#[test]
fn nobody_hears_of_an_update_before_it_is_stored_and_no_checkpoint_holds_one() {
    let mut party = Party::of("poll", 2);
    party.world.store_is_down = true;
    let notes = Notes { info: Some("Ana\nvoted".into()), summary: Some("1 vote".into()) };
    party.copies[ANA].web.send_update("the payload".into(), notes).unwrap();
    party.run(1000);
    assert!(party.copies.iter().all(|copy| copy.log.is_empty()));
    party.world.store_is_down = false;
    (0..40).for_each(|_| party.send(BO, "the payload ".repeat(1000)));
    party.settle(41);
    let view = &party.world.room(BO).current.position.view;
    assert_eq!(
        (view["info"].as_str(), view["summary"].as_str()),
        (Some("Ana voted"), Some("1 vote"))
    );
    let journal = &party.world.journal;
    assert!(journal.iter().filter(|record| record.is_page()).count() > 1);
    assert!(
        journal.iter().all(|record| !record.is_checkpoint() || !record.text().contains("payload"))
    );

    party.world.act(ANA, Command::End);
    party.world.act(ANA, Command::Start);
    assert_eq!((party.world.stage(BO), party.world.journal.len()), ((2, Status::Playing), 1));
}

#[test]
fn the_largest_update_fits_and_each_limit_has_its_refusal() {
    let mut party = Party::of("duel", 3);
    let mut send = |update: String| {
        party.copies[ANA]
            .web
            .send_update(update, Notes::default())
            .map_err(|refusal| refusal.reason)
    };
    assert_eq!(send("x".repeat(128_001)), Err(Reason::Full));
    assert_eq!((0..15).try_for_each(|_| send("\\".repeat(128_000))), Ok(()));
    assert_eq!(send("x".repeat(128_000)), Err(Reason::TooFast));
    party.send(CY, "A spectator has no say");
    party.settle(15);
    assert_eq!(party.copies[CY].refusals.len(), 1);

    for updates in 16..=124 {
        party.send(ANA, "x".repeat(128_000));
        party.settle(updates);
    }
    party.send(ANA, "x".repeat(128_000));
    party.run(2000);
    party.send(ANA, "A small one still fits");
    party.settle(125);
    assert!(party.copies[ANA].refusals.concat().contains("16 MB"));
}

#[test]
fn casts_reach_the_others_whole_or_not_at_all_and_are_never_stored() {
    let (mut party, mut random) = (Party::of("poll", 2), Random::seeded(1));
    let unruly = Conditions { duplicate_percent: 20, reorder_percent: 30, jitter_ms: 10, ..GOOD };
    party.world.set_path(ANA, unruly, unruly);
    let mut sent: Vec<_> =
        [0, 1, 720, 721, 5000, 128_000].map(|size| noise(size, &mut random).into_bytes()).into();
    let stored = party.world.journal.len();
    sent.iter().for_each(|bytes| party.copies[ANA].web.cast(bytes).unwrap());
    party.run(3000);
    party.copies[BO].casts.sort();
    sent.sort();
    assert!(party.copies[BO].casts == sent && party.copies[ANA].casts.is_empty());
    assert_eq!(party.world.journal.len(), stored);
}

#[test]
fn a_result_counts_unless_the_other_player_reports_another() {
    for (second, winners, ending) in [
        (Some([3, 1]), vec![Seat(1)], None),
        (None, vec![Seat(1)], None),
        (Some([1, 2]), vec![], Some(Ending::Disputed)),
    ] {
        let world = &mut Party::of("duel", 3).world;
        assert_eq!(world.ask(CY, Command::Report { places: vec![1, 2] }), [Reason::NotSeated]);
        assert_eq!(world.ask(ANA, Command::End), [Reason::NotAllowed]);
        world.act(ANA, Command::Report { places: vec![2, 1] });
        assert_eq!(world.stage(BO), (1, Status::Playing));
        match second {
            Some(places) => world.act(BO, Command::Report { places: places.into() }),
            None => world.run(5000),
        }
        let room = world.room(CY);
        assert_eq!(
            (room.current.status, &room.current.winners, room.current.ending),
            (Status::Over, &winners, ending)
        );
        assert_eq!(room.members[BO].points, 10 * winners.len() as u32);
    }
}

#[test]
fn a_room_switches_to_a_web_game_without_its_computers_and_outlives_a_change_of_that_game() {
    let mut world = World::hosting(GAMES);
    world.open("connect4", None);
    world.act(ANA, Command::AddComputer { level: Default::default() });
    world.act(ANA, propose("duel"));
    assert_eq!((world.stage(ANA).1, world.players(ANA)), (Status::Waiting, vec!["Ana"]));
    assert_eq!(
        world.ask(ANA, Command::AddComputer { level: Default::default() }),
        [Reason::NotAllowed]
    );
    world.act(ANA, propose("poll"));
    assert_eq!(world.stage(ANA).1, Status::Playing);

    world.games = const { &[Game::web(Info::web("poll", "Poll", 0..=0, 8))] };
    world.restart();
    world.run(10_000);
    assert_eq!(world.room(ANA).current.ending, Some(Ending::RulesChanged));
    world.act(ANA, Command::Start);
    assert_eq!((world.stage(ANA).1, world.room(ANA).current.version), (Status::Playing, 8));
}
