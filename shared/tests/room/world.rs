//! A switchboard, its store and its guests on the simulator.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::ops::{Index, IndexMut};
use std::time::Duration;

use serde_json::Value;
use stringphone_shared::games::{BotRequest, CATALOGUE, Game};
use stringphone_shared::link::{Delivery, Link};
use stringphone_shared::physical::sim::{Conditions, Network};
use stringphone_shared::physical::{Node, Transmit};
use stringphone_shared::room::*;
use stringphone_shared::{Random, Time};

pub const ANA: usize = 0;
pub const BO: usize = 1;
pub const CY: usize = 2;
pub const HOST: SocketAddr = address(0);

pub const GOOD: Conditions = Conditions {
    delay_ms: 10,
    jitter_ms: 0,
    loss_percent: 0,
    duplicate_percent: 0,
    reorder_percent: 0,
    stall_percent: 0,
    stall_ms: 0,
};
pub const CUT: Conditions = Conditions { loss_percent: 100, ..GOOD };

pub fn propose(game: &str) -> Command {
    Command::Propose { game: game.into(), seats: None, clock: None, options: Default::default() }
}

const fn address(number: usize) -> SocketAddr {
    SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::LOCALHOST), 1000 + number as u16)
}

pub struct World {
    pub network: Network,
    /// The host has these games from its next start.
    pub games: &'static [Game],
    pub host: Driven,
    pub guests: Vec<Guest>,
    /// Peers that write their JSON by hand.
    pub raw: Vec<Link>,
    pub journal: Vec<Record>,
    pub store_is_down: bool,
    pub computers_are_stuck: bool,
    /// Guests whose code does not run, as in a frozen page.
    pub frozen: Vec<usize>,
    /// Guests whose clocks run fast, each by so many percent.
    pub fast: Vec<(usize, u64)>,
    pub random: Random,
}

impl World {
    pub fn new(conditions: Conditions, limits: Limits, seed: u64) -> Self {
        let mut random = Random::seeded(seed);
        Self {
            network: Network::new(conditions, random.fork()),
            games: CATALOGUE,
            host: Driven::new(CATALOGUE, limits, random.fork()),
            guests: Vec::new(),
            raw: Vec::new(),
            journal: Vec::new(),
            store_is_down: false,
            computers_are_stuck: false,
            frozen: Vec::new(),
            fast: Vec::new(),
            random,
        }
    }

    pub fn empty() -> Self {
        Self::new(GOOD, Limits::default(), 1)
    }

    /// The host has these games. Guests have only the catalogue's.
    pub fn hosting(games: &'static [Game]) -> Self {
        let mut world = Self { games, ..Self::empty() };
        world.restart();
        world
    }

    /// Ana has opened a room for Connect4.
    pub fn opened() -> Self {
        let mut world = Self::empty();
        world.open("connect4", None);
        world
    }

    /// Ana and Bo are in a match, and Ana is to move.
    pub fn playing() -> Self {
        let mut world = Self::opened();
        world.join("Bo");
        world
    }

    /// Ana and so many friends of Bo, Cy and Di are in a room for a game.
    pub fn with(game: &str, seats: Option<u8>, friends: usize) -> Self {
        let mut world = Self::empty();
        world.open(game, seats);
        ["Bo", "Cy", "Di"][..friends].iter().for_each(|name| _ = world.join(name));
        world
    }

    pub fn open(&mut self, game: &str, seats: Option<u8>) -> usize {
        self.visit(Visit::Open { game: game.into(), seats }, Some("Ana"))
    }

    /// Ana proposes a game, and she and Bo agree.
    pub fn switch_to(&mut self, game: &str) {
        self.act(ANA, propose(game));
        [ANA, BO].into_iter().for_each(|guest| self.act(guest, Command::Rematch));
    }

    pub fn join(&mut self, name: &str) -> usize {
        self.visit(Visit::Join(self.code()), Some(name))
    }

    /// Joins, and has the opener answer if the newcomer must knock.
    pub fn join_and_be_let_in(&mut self, name: &str) -> usize {
        let guest = self.join(name);
        let knock = |opener: &Guest| {
            let is_online = matches!(opener.connection(), Connection::Online { .. });
            Some(opener.confirmed().filter(|_| is_online)?.knocks.last()?.id)
        };
        if let Some((opener, knock)) =
            (0..).zip(&self.guests).find_map(|(at, each)| Some((at, knock(each)?)))
        {
            self.act(opener, Command::Admit { knock });
        }
        guest
    }

    pub fn visit(&mut self, visit: Visit, name: Option<&str>) -> usize {
        let guest = self.call(CATALOGUE, visit, name);
        self.run_until(|world| {
            world[guest].confirmed().is_some()
                || matches!(world[guest].connection(), Connection::Shut(_) | Connection::Knocking)
        });
        self.run(300);
        guest
    }

    /// Adds a guest without waiting for it.
    pub fn call(&mut self, games: &'static [Game], visit: Visit, name: Option<&str>) -> usize {
        self.call_as(games, visit, Entrant::named(name.map(Into::into)))
    }

    pub fn call_as(&mut self, games: &'static [Game], visit: Visit, entrant: Entrant) -> usize {
        let (now, random) = (self.network.now(), self.random.fork());
        self.guests.push(Guest::new(now, HOST, games, visit, entrant, random));
        self.guests.len() - 1
    }

    pub fn tell_host(&mut self, input: Input) {
        self.host.handle(self.network.now(), input);
    }

    pub fn code(&self) -> RoomCode {
        self.room(ANA).room
    }

    pub fn room(&self, guest: usize) -> &Snapshot {
        self[guest].confirmed().expect("the guest is in the room")
    }

    pub fn moves(&self, guest: usize) -> String {
        self.room(guest).current.position.moves.concat()
    }

    pub fn names(&self, guest: usize, members: &[MemberId]) -> Vec<&str> {
        members.iter().map(|&id| &self.room(guest).member(id).unwrap().name[..]).collect()
    }

    pub fn players(&self, guest: usize) -> Vec<&str> {
        self.names(guest, &self.room(guest).current.players)
    }

    pub fn next_players(&self, guest: usize) -> Vec<&str> {
        self.names(guest, &self.room(guest).next.as_ref().unwrap().players)
    }

    /// The match's number and stage.
    pub fn stage(&self, guest: usize) -> (u32, Status) {
        (self.room(guest).current.number, self.room(guest).current.status)
    }

    pub fn history(&mut self, guest: usize, with_moves: Option<u32>) -> Vec<PastMatch> {
        self[guest].ask_for_history(with_moves);
        self.run(300);
        self[guest].history().into()
    }

    /// Comes back as the member that a guest was.
    pub fn resume(&mut self, guest: usize) -> usize {
        let room = self[guest].confirmed().map_or(self.code(), |room| room.room);
        self.visit(Visit::Resume(room, self[guest].token().clone()), None)
    }

    /// Has a guest ask for something, and gives the reasons for all that it has been refused.
    pub fn ask(&mut self, guest: usize, command: Command) -> Vec<Reason> {
        self.act(guest, command);
        self.refusals(guest)
    }

    pub fn shut_for(&self, guest: usize) -> Option<Reason> {
        match self[guest].connection() {
            Connection::Shut(refusal) => Some(refusal.reason),
            _ => None,
        }
    }

    pub fn refusals(&mut self, guest: usize) -> Vec<Reason> {
        let reason = |event| match event {
            Event::Refused(refusal) => Some(refusal.reason),
            _ => None,
        };
        std::iter::from_fn(|| self[guest].poll_event()).filter_map(reason).collect()
    }

    /// Plays columns, each by whichever of Ana and Bo is to move.
    pub fn play(&mut self, columns: &str) {
        for column in columns.chars() {
            let mover = if self.room(ANA).current.position.legal.is_empty() { BO } else { ANA };
            self[mover].play(&column.to_string()).unwrap();
            self.run(100);
        }
    }

    /// Plays moves with spaces between them, each by whoever is to move.
    pub fn play_all(&mut self, moves: &str) {
        for text in moves.split_whitespace() {
            let has_move = |guest: &Guest| {
                guest.confirmed().is_some_and(|room| !room.current.position.legal.is_empty())
            };
            self.guests.iter_mut().rfind(|guest| has_move(guest)).unwrap().play(text).unwrap();
            self.run(100);
        }
    }

    /// Has a guest do something, and waits for the news.
    pub fn act(&mut self, guest: usize, command: Command) {
        self[guest].act(command).unwrap();
        self.run(300);
    }

    pub fn set_path(&mut self, guest: usize, up: Conditions, down: Conditions) {
        self.network.line(address(1 + guest), HOST).conditions = up;
        self.network.line(HOST, address(1 + guest)).conditions = down;
    }

    /// The bytes that a guest has sent and been sent.
    pub fn traffic(&mut self, guest: usize) -> (u64, u64) {
        (
            self.network.bytes_sent(address(1 + guest), HOST),
            self.network.bytes_sent(HOST, address(1 + guest)),
        )
    }

    /// The time on a guest's own clock.
    pub fn time_of(&self, guest: usize) -> Time {
        sped_up(
            self.network.now(),
            self.fast.iter().find(|fast| fast.0 == guest).map_or(0, |fast| fast.1),
        )
    }

    pub fn lose_socket(&mut self, guest: usize) {
        let now = self.network.now();
        self[guest].handle_socket_lost(now);
    }

    /// Replaces the host with one that has only the journal, which goes through JSON as in a store.
    pub fn restart(&mut self) {
        self.host = Driven::new(self.games, Limits::default(), self.random.fork());
        self.journal =
            serde_json::from_str(&serde_json::to_string(&self.journal).unwrap()).unwrap();
    }

    /// Sends text from a raw peer, calling first if it is new, and gives what comes back.
    pub fn exchange(&mut self, peer: usize, text: impl ToString) -> Vec<Value> {
        if peer == self.raw.len() {
            self.raw.push(Link::call(self.network.now(), HOST));
        }
        self.raw[peer].send_message(Delivery::Reliable, text.to_string().as_bytes()).unwrap();
        self.run(300);
        self.heard(peer)
    }

    pub fn heard(&mut self, peer: usize) -> Vec<Value> {
        let messages = std::iter::from_fn(|| self.raw[peer].receive_message());
        messages.map(|bytes| serde_json::from_slice(&bytes).unwrap()).collect()
    }

    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) {
        let start = self.network.now();
        while !done(self) {
            assert!(self.network.now() - start < Duration::from_secs(300), "it never happened");
            self.run(10);
        }
    }

    /// Stores the next record as a real store does, and says whether there was one.
    pub fn store_one(&mut self) -> bool {
        let Some(record) = self.host.records.pop_front() else { return false };
        self.tell_host(Input::Stored(&record));
        if record.is_checkpoint() {
            self.journal.retain(|earlier| {
                earlier.room != record.room || (earlier.is_page() && record.keeps_pages())
            });
        }
        self.journal.push(record);
        true
    }

    pub fn run(&mut self, millis: u64) {
        let end = self.network.now() + Duration::from_millis(millis);
        while self.network.now() < end {
            while !self.store_is_down
                && let Some(room) = self.host.loads.pop_front()
            {
                let records: Vec<_> =
                    self.journal.iter().filter(|record| record.room == room).cloned().collect();
                self.tell_host(Input::Loaded(room, Loaded::Records(records)));
            }
            while !self.store_is_down && self.store_one() {}
            while !self.computers_are_stuck
                && let Some((id, request)) = self.host.requests.pop_front()
            {
                let thought =
                    guard(|| request.solve(self.games, self.random.fork(), &mut || false));
                self.tell_host(Input::Thought(id, thought));
            }
            let mut nodes: Vec<(SocketAddr, &mut dyn Node)> = vec![(HOST, &mut self.host)];
            let percent =
                |index| self.fast.iter().find(|fast| fast.0 == index).map_or(0, |fast| fast.1);
            let mut guests: Vec<_> = self
                .guests
                .iter_mut()
                .enumerate()
                .map(|(index, guest)| Fast(guest, percent(index)))
                .collect();
            for (index, guest) in guests.iter_mut().enumerate() {
                if !self.frozen.contains(&index) {
                    nodes.push((address(1 + index), guest));
                }
            }
            for (index, link) in self.raw.iter_mut().enumerate() {
                nodes.push((address(1000 + index), link));
            }
            self.network.step(&mut nodes, end);
        }
    }
}

/// A switchboard whose output waits in a queue for each kind, so that a test can hold any of them up.
pub struct Driven {
    pub switchboard: Switchboard,
    pub loads: VecDeque<RoomCode>,
    pub records: VecDeque<Record>,
    pub requests: VecDeque<(BotRequestId, BotRequest)>,
    pub faults: VecDeque<String>,
    transmits: VecDeque<Transmit>,
}

impl Driven {
    pub fn new(games: &'static [Game], limits: Limits, random: Random) -> Self {
        let (loads, records, requests, faults, transmits) = Default::default();
        Self {
            switchboard: Switchboard::new(games, limits, random),
            loads,
            records,
            requests,
            faults,
            transmits,
        }
    }

    fn handle(&mut self, now: Time, input: Input) {
        self.switchboard.handle(now, input);
        while let Some(output) = self.switchboard.poll_output() {
            match output {
                Output::Transmit(transmit) => self.transmits.push_back(transmit),
                Output::Load(room) => self.loads.push_back(room),
                Output::Store(record) => self.records.push_back(record),
                Output::Think(id, request) => self.requests.push_back((id, request)),
                Output::Fault(report) => self.faults.push_back(report),
                _ => {}
            }
        }
    }
}

impl Node for Driven {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        self.handle(now, Input::Datagram(from, bytes));
    }

    fn handle_timeout(&mut self, now: Time) {
        self.handle(now, Input::Timeout);
    }

    fn poll_transmit(&mut self, _: Time) -> Option<Transmit> {
        self.transmits.pop_front()
    }

    fn poll_timeout(&self) -> Option<Time> {
        self.switchboard.poll_timeout()
    }
}

/// Whether a host can rebuild a room from these records.
pub fn make_a_room(records: &[Record]) -> bool {
    let mut host = Switchboard::new(CATALOGUE, Limits::default(), Random::seeded(1));
    host.handle(Time::default(), Input::Loaded(records[0].room, Loaded::Records(records.into())));
    std::iter::from_fn(|| host.poll_output()).all(|output| !matches!(output, Output::Damaged))
}

impl Index<usize> for World {
    type Output = Guest;

    fn index(&self, guest: usize) -> &Guest {
        &self.guests[guest]
    }
}

impl IndexMut<usize> for World {
    fn index_mut(&mut self, guest: usize) -> &mut Guest {
        &mut self.guests[guest]
    }
}

/// A guest whose clock gains so many percent.
struct Fast<'a>(&'a mut Guest, u64);

fn sped_up(now: Time, percent: u64) -> Time {
    Time::from_millis(now.as_millis() * (100 + percent) / 100)
}

impl Node for Fast<'_> {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        self.0.handle_datagram(sped_up(now, self.1), from, bytes);
    }

    fn handle_timeout(&mut self, now: Time) {
        self.0.handle_timeout(sped_up(now, self.1));
    }

    fn poll_transmit(&mut self, now: Time) -> Option<Transmit> {
        self.0.poll_transmit(sped_up(now, self.1))
    }

    fn poll_timeout(&self) -> Option<Time> {
        self.0
            .poll_timeout()
            .map(|time| Time::from_millis((time.as_millis() * 100).div_ceil(100 + self.1)))
    }
}
