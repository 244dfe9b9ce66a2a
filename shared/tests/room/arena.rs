//! Worm on the simulator, with players who steer by what is on their own screens.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use stringphone_shared::games::stock::worm::{Direction, Field};
use stringphone_shared::games::{CATALOGUE, Game, Seat, TickGame};
use stringphone_shared::physical::sim::Conditions;
use stringphone_shared::room::*;

use crate::world::*;

/// A turn as its player made it.
pub struct Turn {
    pub guest: usize,
    pub direction: Direction,
    /// The tick that the player was shown it on.
    pub tick: u32,
    pub made_ms: u64,
    pub shown_ms: Option<u64>,
}

impl Turn {
    /// Screens are looked at every 5 ms, and a tick stretches by as much while the lead is corrected.
    pub fn shown_by_next_tick(&self) -> bool {
        self.shown_ms.is_some_and(|shown| shown - self.made_ms <= 110)
    }
}

#[derive(Default)]
pub struct Log {
    pub checksums: BTreeMap<u32, u32>,
    pub rollbacks: Vec<u32>,
    pub desyncs: u32,
}

/// Guest `n` has seat `n`. The last guest is a spectator beside the host, and so sees the truth.
pub struct Arena {
    pub world: World,
    pub players: usize,
    /// Who steers by themselves.
    pub steering: Vec<usize>,
    pub logs: Vec<Log>,
    pub turns: Vec<Turn>,
    pub truth: BTreeMap<u32, Field>,
    /// When the host's tick 0 was.
    pub start_ms: u64,
}

impl Arena {
    pub fn new(players: usize, conditions: Conditions, seed: u64) -> Self {
        Self::with(&vec![CATALOGUE; players], conditions, seed)
    }

    /// Each player has the rules from its own catalogue.
    pub fn with(catalogues: &[&'static [Game]], conditions: Conditions, seed: u64) -> Self {
        let (mut world, players) = (World::new(GOOD, Limits::default(), seed), catalogues.len());
        for (guest, games) in catalogues.iter().enumerate() {
            let visit = if guest == 0 {
                Visit::Open { game: "worm".into(), seats: None }
            } else {
                Visit::Join(world.code())
            };
            world.call(games, visit, None);
            world.run(100);
            world.set_path(guest, conditions, conditions);
        }
        world[ANA].act(Command::Start).unwrap();
        while world
            .journal
            .last()
            .is_none_or(|record| !serde_json::to_string(record).unwrap().contains("started"))
        {
            world.run(1);
        }
        let start_ms = world.network.now().as_millis() - 1;
        let spectator = world.call(CATALOGUE, Visit::Join(world.code()), None);
        world.set_path(spectator, Conditions::default(), Conditions::default());
        let logs = (0..=players).map(|_| Log::default()).collect();
        Self {
            world,
            players,
            steering: (0..players).collect(),
            logs,
            turns: Vec::new(),
            truth: BTreeMap::new(),
            start_ms,
        }
    }

    pub fn shown(&self, guest: usize) -> Option<&Field> {
        self.world[guest].live()?.shown.state()
    }

    pub fn is_over(&self) -> bool {
        (0..=self.players).all(|guest| {
            self.world[guest].confirmed().is_some_and(|room| room.current.status == Status::Over)
        })
    }

    /// How far a guest's screen is ahead of the host.
    pub fn lead_ms(&self, guest: usize) -> Option<i64> {
        let live = self.world[guest].live()?;
        let position = i64::from(live.shown.tick) * 100
            + (self.time_of(guest) - live.since).as_millis() as i64;
        Some(position - (self.network.now().as_millis() - self.start_ms) as i64)
    }

    pub fn steer(&mut self, guest: usize, direction: Direction) -> Option<u32> {
        let (now, made_ms) = (self.time_of(guest), self.network.now().as_millis());
        let tick = self.world[guest].steer(now, &direction.to_string()).unwrap()?;
        self.turns.push(Turn { guest, direction, tick, made_ms, shown_ms: None });
        Some(tick)
    }

    /// Whether a turn took effect on the tick that its player saw. None if the round or the worm ended first.
    pub fn was_on_time(&self, turn: &Turn) -> Option<bool> {
        self.truth
            .get(&turn.tick)
            .filter(|field| field.worms[turn.guest].died.is_none() && field.outcome().is_none())?;
        let heading = |tick| Some(self.truth.get(&tick)?.worms[turn.guest].heading);
        Some(heading(turn.tick - 1)? != turn.direction && heading(turn.tick)? == turn.direction)
    }

    pub fn play_for(&mut self, millis: u64) {
        for _ in 0..millis / 5 {
            self.world.run(5);
            self.listen();
            self.steering.clone().into_iter().for_each(|guest| self.consider(guest));
        }
    }

    pub fn play_out(&mut self) {
        while !self.is_over() {
            assert!(self.network.now().as_millis() - self.start_ms < 120_000, "the round stalled");
            self.play_for(100);
        }
    }

    /// The ticks on which some guest confirmed another state than the host's.
    pub fn disagreements(&self) -> usize {
        let truth = &self.logs[self.players].checksums;
        let differs = |(tick, checksum): &(&u32, &u32)| {
            truth.get(tick).is_some_and(|right| right != *checksum)
        };
        self.logs.iter().flat_map(|log| &log.checksums).filter(differs).count()
    }

    /// Each player looks once a tick, at a moment that wanders through it.
    fn consider(&mut self, guest: usize) {
        let now = self.time_of(guest);
        let Some(live) = self.world[guest].live() else { return };
        let moment = u128::from((live.shown.tick * 7 + guest as u32 * 3) % 20);
        let has_turned = self
            .turns
            .iter()
            .rev()
            .take(16)
            .any(|turn| turn.guest == guest && turn.tick > live.shown.tick);
        if (now - live.since).as_millis() / 5 == moment && !has_turned {
            let field = self.shown(guest).cloned();
            if let Some(direction) = field
                .and_then(|field| field.computer_input(Seat(guest as u8), &mut self.world.random))
            {
                self.steer(guest, direction);
            }
        }
    }

    fn listen(&mut self) {
        for (guest, log) in self.logs.iter_mut().enumerate() {
            while let Some(event) = self.world[guest].poll_event() {
                match event {
                    Event::Ticked(state) => {
                        log.checksums.insert(state.tick, state.checksum());
                        if guest == self.players {
                            // A round starts only once its players have reported.
                            if self.truth.is_empty() {
                                self.start_ms = self.world.network.now().as_millis()
                                    - 100 * u64::from(state.tick);
                            }
                            self.truth.insert(state.tick, state.state::<Field>().unwrap().clone());
                        }
                    }
                    Event::RolledBack(depth) => log.rollbacks.push(depth),
                    Event::Desynced => log.desyncs += 1,
                    _ => {}
                }
            }
        }
        let now_ms = self.network.now().as_millis();
        for turn in self.turns.iter_mut().rev().take(16).filter(|turn| turn.shown_ms.is_none()) {
            let shown = self.world[turn.guest].live().and_then(|live| live.shown.state::<Field>());
            turn.shown_ms = shown
                .filter(|field| field.worms[turn.guest].heading == turn.direction)
                .map(|_| now_ms);
        }
    }
}

impl Deref for Arena {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Arena {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
