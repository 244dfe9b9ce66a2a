//! Many matches over lossy UDP, with random cuts, while relays are killed under them.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use stringphone_shared::games::stock::connect4::Connect4;
use stringphone_shared::games::{CATALOGUE, TurnGame};
use stringphone_shared::physical::Node;
use stringphone_shared::physical::sim::{Conditions, Line};
use stringphone_shared::room::{Command, Connection, Entrant, Event, Guest, Status, Visit};
use stringphone_shared::{Random, Time};

const LOSSY: Conditions = Conditions {
    delay_ms: 5,
    jitter_ms: 5,
    loss_percent: 20,
    duplicate_percent: 5,
    reorder_percent: 5,
    stall_percent: 0,
    stall_ms: 0,
};

struct Player {
    guest: Guest,
    socket: UdpSocket,
    up: Line,
    down: Line,
    cut_until: Time,
    /// The most moves that the host has confirmed to this player.
    confirmed: usize,
}

struct Pair {
    players: Vec<Player>,
    /// The moves that they are to play. Each move comes with a chat line.
    script: Vec<String>,
}

/// Plays `matches` to their ends, and calls `kill` at even steps of their progress. Panics if a
/// confirmed move is ever missing, if anything is applied twice, or if two boards differ.
pub fn run(host: SocketAddr, matches: usize, kills: usize, mut kill: impl FnMut()) {
    let (start, mut random) = (Instant::now(), Random::seeded(7));
    let open = || Visit::Open { game: "connect4".into(), seats: None };
    let mut pairs: Vec<_> = (0..matches)
        .map(|_| Pair {
            script: script(&mut random),
            players: vec![Player::new(Time::default(), host, open(), &mut random)],
        })
        .collect();
    let (total, mut killed) = (pairs.iter().map(|pair| pair.script.len()).sum::<usize>(), 0);
    while !pairs.iter().all(Pair::is_finished) {
        assert!(start.elapsed() < Duration::from_secs(900), "the matches are stuck");
        std::thread::sleep(Duration::from_millis(5));
        let now = Time::default() + start.elapsed();
        for Pair { players, script } in &mut pairs {
            if let [opener] = &players[..]
                && let Some(room) = opener.guest.confirmed()
            {
                players.push(Player::new(now, host, Visit::Join(room.room), &mut random));
            }
            for player in players {
                player.exchange(now, host, &mut random);
                player.play(script);
            }
        }
        if killed < kills
            && pairs.iter().map(|pair| pair.players[0].confirmed).sum::<usize>() * (kills + 1)
                > total * (killed + 1)
        {
            kill();
            killed += 1;
        }
    }
    assert_eq!(killed, kills);
    for Pair { players, script } in &pairs {
        let [one, other] = [0, 1].map(|seat| &players[seat].guest.confirmed().unwrap().current);
        assert_eq!(
            (&one.position.moves, &one.position.view, &one.winners),
            (script, &other.position.view, &other.winners)
        );
        assert!(
            players[0]
                .guest
                .chat()
                .iter()
                .map(|line| line.text.parse::<usize>().unwrap())
                .eq(0..script.len())
        );
    }
    println!(
        "{matches} matches, {total} moves, {kills} kills, {} s: nothing lost or repeated",
        start.elapsed().as_secs()
    );
}

fn script(random: &mut Random) -> Vec<String> {
    let mut game = Connect4::new(2);
    let next = || {
        let column = *random.pick(&game.legal_moves())?;
        game.play(column);
        Some(column.to_string())
    };
    std::iter::from_fn(next).collect()
}

impl Pair {
    fn is_finished(&self) -> bool {
        self.players.iter().all(|player| {
            player.guest.confirmed().is_some_and(|room| room.current.status == Status::Over)
        })
    }
}

impl Player {
    fn new(now: Time, host: SocketAddr, visit: Visit, random: &mut Random) -> Self {
        let guest = Guest::new(now, host, CATALOGUE, visit, Entrant::default(), random.fork());
        Self {
            guest,
            socket: crate::proxy::bind(),
            up: Line::new(LOSSY, random.fork()),
            down: Line::new(LOSSY, random.fork()),
            cut_until: now,
            confirmed: 0,
        }
    }

    fn exchange(&mut self, now: Time, host: SocketAddr, random: &mut Random) {
        // A cut lasts up to two seconds, and the player comes back from a new address.
        if random.below(4000) == 0 {
            (self.socket, self.cut_until) =
                (crate::proxy::bind(), now + Duration::from_millis(random.below(2000).into()));
        }
        let mut buffer = [0; 1200];
        while let Ok(length) = self.socket.recv(&mut buffer) {
            self.down.send(now, &buffer[..length]);
        }
        while let Some(bytes) = self.down.receive(now) {
            self.guest.handle_datagram(now, host, &bytes);
        }
        self.guest.handle_timeout(now);
        while let Some(transmit) = self.guest.poll_transmit(now) {
            self.up.send(now, &transmit.bytes);
        }
        while let Some(bytes) = self.up.receive(now) {
            if now >= self.cut_until {
                let _ = self.socket.send_to(&bytes, host);
            }
        }
    }

    fn play(&mut self, script: &[String]) {
        assert!(
            !matches!(self.guest.connection(), Connection::Shut(_)),
            "{:?}",
            self.guest.connection()
        );
        while let Some(event) = self.guest.poll_event() {
            match event {
                Event::Changed(room) => {
                    let moves = &room.current.position.moves;
                    assert!(
                        moves.len() >= self.confirmed && script.starts_with(moves),
                        "{moves:?} after {} of {script:?}",
                        self.confirmed
                    );
                    self.confirmed = moves.len();
                }
                Event::Refused(refusal) => panic!("{refusal}"),
                _ => {}
            }
        }
        if self.guest.is_settled()
            && self.guest.confirmed().is_some_and(|room| !room.current.position.legal.is_empty())
        {
            self.guest.act(Command::Say { text: self.confirmed.to_string() }).unwrap();
            self.guest.play(&script[self.confirmed]).unwrap();
        }
    }
}

/// The same against one relay with its SQLite store, which is killed with SIGKILL.
pub fn on_one_relay(matches: usize, kills: usize) {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path().join("rooms.sqlite");
    let flags = ["--store", store.to_str().unwrap(), "--max-per-address", "5000"];
    let mut relay = crate::Relay::with(&flags);
    run(relay.udp, matches, kills, || relay.restart(rustix::process::Signal::KILL, &flags));
}
