//! Throws every command from every kind of member at every game, with drops and restarts, and holds
//! what must always be true of a room.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use stringphone_shared::games::{CATALOGUE, Level, Seat};
use stringphone_shared::physical::sim::Conditions;
use stringphone_shared::room::*;

use crate::world::*;

const SEEDS: u64 = 12;
const STEPS: usize = 120;
const MAX_PEOPLE: usize = 5;

struct Trial {
    world: World,
    /// Each person's latest guest.
    people: Vec<usize>,
    results: BTreeMap<u32, Value>,
    /// The kinds of command that have been listed and carried out.
    carried_out: BTreeSet<String>,
}

impl Trial {
    fn new(game: &str, seed: u64) -> Self {
        let mut world = World::new(Conditions::default(), Limits::default(), seed);
        let seats = [None, Some(2), Some(3)][world.random.below(3) as usize];
        let seats = seats.filter(|seats| {
            CATALOGUE.iter().any(|each| each.info.id == game && each.info.seats.contains(seats))
        });
        match world.random.below(6) {
            0 => world.visit(Visit::Quick(game.into()), None),
            _ => world.open(game, seats),
        };
        Self { world, people: vec![ANA], results: BTreeMap::new(), carried_out: BTreeSet::new() }
    }

    fn present(&self) -> Vec<usize> {
        let is_online =
            |&guest: &usize| matches!(self.world[guest].connection(), Connection::Online { .. });
        self.people.iter().copied().filter(is_online).collect()
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        self.world.random.pick(choices).cloned()
    }

    fn step(&mut self) {
        let person = self.world.random.below(self.people.len() as u32) as usize;
        let guest = self.people[person];
        match self.world.random.below(40) {
            0..3 if self.people.len() < MAX_PEOPLE => self.people.push(self.world.join("Sam")),
            3 | 4 => self.world[guest].leave(),
            5..9 if !self.present().contains(&guest) && self.world[guest].confirmed().is_some() => {
                self.people[person] = self.world.resume(guest)
            }
            9 => self.world.lose_socket(guest),
            10 => self.check_restart(),
            13 => self.check_patches(guest),
            11 | 12 => {
                let wait = self.pick(&[5_000, 61_000, 61_000, 301_000]).unwrap();
                self.world.run(wait);
            }
            _ => self.check_command(),
        }
        self.wait_for_quiet();
        self.check_results();
    }

    /// Waits until no snapshot is on its way or is being put off.
    fn wait_for_quiet(&mut self) {
        let rooms = |trial: &Self| {
            trial.present().iter().map(|&guest| trial.world.room(guest).clone()).collect::<Vec<_>>()
        };
        loop {
            let before = rooms(self);
            self.world.run(230);
            if rooms(self) == before {
                return;
            }
        }
    }

    fn every_command(&mut self, room: &Snapshot) -> Vec<Command> {
        let game = self.pick(CATALOGUE).unwrap();
        let clock = self.pick(&[None, "1+1".parse().ok()]).unwrap().filter(|_| game.info.has_turns);
        let (game, name) =
            (game.info.id.to_string(), self.pick(&["Ana", "Sam", "You"]).unwrap().into());
        let text = self
            .pick(&room.current.position.legal)
            .filter(|_| room.current.position.tick.is_none());
        let mut commands = vec![
            Command::Resign,
            Command::Rematch,
            Command::Start,
            Command::Claim,
            Command::Decline,
            Command::ResetScore,
            Command::AddComputer { level: Level::Easy },
            Command::Propose {
                game: game.clone(),
                seats: None,
                clock,
                options: Default::default(),
            },
            Command::Queue { wanted: true },
            Command::Queue { wanted: false },
            Command::Say { text: "x".repeat(MAX_CHAT) },
            Command::Rename { name },
        ];
        commands.extend(vec![Command::Move { text: text.unwrap_or("?".into()) }; 8]);
        for what in [Proposal::Draw, Proposal::Takeback] {
            commands.extend([Command::Offer { what }, Command::Accept { what }]);
        }
        let members: Vec<_> =
            room.members.iter().chain(&room.removed).map(|member| member.id).collect();
        let member = self.pick(&members).unwrap();
        commands.extend([
            Command::Remove { member },
            Command::Readmit { member },
            Command::MakeOpener { member },
        ]);
        for &Knock { id: knock, .. } in &room.knocks {
            commands.extend([Command::Admit { knock }, Command::Refuse { knock }]);
        }
        commands.extend((0..3).map(|seat| Command::GiveSeat { seat: Seat(seat), member }));
        commands
    }

    /// A command that is listed is carried out, and one that is not changes nothing.
    fn check_command(&mut self) {
        let Some(guest) = self.pick(&self.present()) else { return };
        let room = self.world.room(guest).clone();
        let mut commands = self.every_command(&room);
        if self.world.random.below(2) == 0 {
            commands.retain(|command| room.allows(command));
        }
        let command = self.pick(&commands).unwrap();
        let last_record = |world: &World| world.journal.last().unwrap().number;
        let before = last_record(&self.world);
        self.world.refusals(guest);
        self.world[guest].act(command.clone()).unwrap();
        self.world.run(1);
        let (refusals, has_changed) =
            (self.world.refusals(guest), last_record(&self.world) != before);
        let mut movers =
            room.current.position.acting().iter().filter_map(|&seat| room.player(seat));
        let moves_by_itself =
            movers.any(|member| member.computer.is_some()) || room.current.phase_ends_in.is_some();
        let ply = |room: &Snapshot| room.current.position.moves.len();
        // A computer's move or a deadline has crossed the command, so the list was out of date.
        if moves_by_itself && ply(self.world.room(guest)) > ply(&room) {
            return;
        }
        let may_be_idle = matches!(
            command,
            Command::Propose { .. } | Command::Rename { .. } | Command::Refuse { .. }
        );
        match room.allows(&command) {
            true => assert!(
                refusals.is_empty() && (has_changed || may_be_idle),
                "{command:?}: {refusals:?} in {room:?}"
            ),
            false => {
                // A round is stored by itself whenever its score changes.
                let is_save = room.current.position.tick.is_some() && !refusals.is_empty();
                assert!(!has_changed || is_save, "{command:?} was not listed in {room:?}")
            }
        }
        self.carried_out
            .extend(command.action().split(' ').next().filter(|_| has_changed).map(String::from));
    }

    /// All the patches so far have led to what a whole snapshot says.
    fn check_patches(&mut self, guest: usize) {
        if !self.present().contains(&guest) {
            return;
        }
        let (room, token) = (self.world.code(), self.world[guest].token().clone());
        let peek = json!({"type": "resume", "room": room, "token": token, "peek": true});
        let stored = self.world.journal.clone();
        self.world.raw.clear();
        let whole = self.world.exchange(0, peek).remove(0);
        if self.world.journal == stored {
            let whole = serde_json::from_value(whole).unwrap();
            assert_eq!(timeless(self.world.room(guest).clone()), timeless(whole));
            self.carried_out.insert("peek".into());
        }
    }

    /// A host that has only the records shows everyone the same room.
    fn check_restart(&mut self) {
        let present = self.present();
        let lasting = |trial: &mut Self| {
            present.iter().map(|&guest| trial.lasting(guest)).collect::<Vec<_>>()
        };
        let (stored, before) = (self.world.journal.clone(), lasting(self));
        self.world.restart();
        present.iter().for_each(|&guest| self.world.lose_socket(guest));
        self.world.run(120);
        let after = lasting(self);
        // A computer or a clock may have moved things on in the meantime.
        if self.world.journal == stored && self.present() == present {
            assert_eq!(after, before);
            self.carried_out.insert("restart".into());
        }
    }

    /// All that a guest is told, less what is not recorded.
    fn lasting(&mut self, guest: usize) -> Value {
        self.wait_for_quiet();
        let mut room = self.world.room(guest).clone();
        // Those who knock come back in any order.
        room.knocks.clear();
        room.actions.retain(|action| !action.starts_with("admit") && !action.starts_with("refuse"));
        let history = self.world.history(guest, Some(room.current.number));
        json!({"room": timeless(room), "history": history})
    }

    /// A result never changes, and every seat has a player of its own.
    fn check_results(&mut self) {
        for guest in self.present() {
            let (room, current) = (self.world.room(guest), &self.world.room(guest).current);
            let names: BTreeSet<_> = room.players().map(|(_, member)| &member.name).collect();
            assert_eq!(names.len(), current.players.len(), "{room:?}");
            if current.status == Status::Over {
                let result = json!([
                    current.game,
                    current.players,
                    current.winners,
                    current.ending,
                    // Without turns, each viewer may be shown other moves.
                    current.position.movers.is_empty().then_some(&current.position.moves),
                    current.position.movers,
                    current.handovers
                ]);
                assert_eq!(self.results.entry(current.number).or_insert(result.clone()), &result);
            }
            for past in self.world[guest].history() {
                let first_seen = self.results.get(&past.number);
                assert!(
                    first_seen.is_none_or(|result| json!([result[2], result[3]])
                        == json!([past.winners, past.ending]))
                );
            }
        }
    }

    /// With only what is listed for them, as few as the game needs get into a new match, whatever the rest fail to do.
    fn check_new_match(&mut self) {
        // After a removal, somebody must be there to answer the door.
        for person in self.people.clone() {
            if self.present().is_empty() && self.world[person].confirmed().is_some() {
                self.people.push(self.world.resume(person));
            }
        }
        let mut willing = ["Eve", "Fay"].map(|name| self.world.join_and_be_let_in(name)).to_vec();
        let room = self.world.room(willing[0]);
        let game = room.next.as_ref().map_or(&room.current.game, |next| &next.game);
        if CATALOGUE.iter().any(|each| each.info.id == game && !each.info.seats.contains(&2)) {
            willing.push(self.world.join_and_be_let_in("Gus"));
        }
        let (old, status) = self.world.stage(willing[0]);
        for _ in 0..1000 {
            let (number, now) = self.world.stage(willing[0]);
            let is_seated =
                willing.iter().any(|&guest| self.world.room(guest).current.seat.is_some());
            if now != Status::Waiting && is_seated && (number > old || status != Status::Over) {
                return;
            }
            for &guest in &willing {
                let wishes = [
                    Command::Claim,
                    Command::Start,
                    Command::Queue { wanted: true },
                    Command::Rematch,
                ];
                if let Some(command) =
                    wishes.into_iter().find(|command| self.world.room(guest).allows(command))
                {
                    self.world.act(guest, command);
                }
            }
            self.world.run(5000);
        }
        panic!("no new match: {:?}", self.world.room(willing[0]));
    }
}

/// A room without a round's ticks, and without time that is running.
fn timeless(mut room: Snapshot) -> Snapshot {
    room.members.iter_mut().for_each(|member| (member.overdue, member.overdue_in) = (false, None));
    room.actions.retain(|action| action != "claim" && !action.starts_with("give_seat"));
    (room.claim, room.current.called_off_in, room.current.phase_ends_in) = (None, None, None);
    (room.current.pause, room.last_line) = (None, 0);
    if let Some(clocks) = &mut room.current.clocks {
        clocks.running.into_iter().for_each(|seat| clocks.left[seat.index()] = 0);
    }
    if room.current.position.tick.is_some() {
        room.current.position = Position::default();
    }
    room
}

#[test]
fn a_room_keeps_its_invariants_whatever_its_members_do() {
    let mut carried_out = BTreeSet::new();
    for (game, seed) in CATALOGUE.iter().cycle().zip(0..SEEDS * CATALOGUE.len() as u64) {
        println!("{}, seed {seed}", game.info.id);
        let mut trial = Trial::new(game.info.id, seed);
        (0..STEPS).for_each(|_| trial.step());
        trial.check_new_match();
        carried_out.append(&mut trial.carried_out);
    }
    let kinds = "accept add_computer admit claim decline give_seat make_opener move offer peek propose queue readmit rematch remove \
        rename reset_score resign restart say start";
    assert!(carried_out.iter().eq(kinds.split(' ')), "{carried_out:?}");
}
