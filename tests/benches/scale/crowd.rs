//! Large rooms, played by real `Guest`s over UDP, and what they cost the relay and their neighbours.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use stringphone_shared::games::CATALOGUE;
use stringphone_shared::games::stock::telephone::{Drawing, NEXT, Stroke, Task, View};
use stringphone_shared::physical::udp::entropy;
use stringphone_shared::physical::{MAX_DATAGRAM, Node};
use stringphone_shared::room::{Command, Entrant, Guest, Status, Visit};
use stringphone_shared::{Random, Time};

pub struct Crowd {
    pub guests: Vec<Guest>,
    sockets: Vec<UdpSocket>,
    start: Instant,
    /// The bytes that all its guests have been sent.
    pub received: usize,
}

impl Crowd {
    pub fn new(host: SocketAddr, game: &str, members: usize) -> Self {
        let mut crowd =
            Self { guests: vec![], sockets: vec![], start: Instant::now(), received: 0 };
        let mut visit = Visit::Open { game: game.into(), seats: Some(members.min(12) as u8) };
        for index in 0..members {
            let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
            socket.set_nonblocking(true).unwrap();
            let name = Some(format!("Александра {index}"));
            let now = Time::default() + crowd.start.elapsed();
            crowd.guests.push(Guest::new(
                now,
                host,
                CATALOGUE,
                visit,
                Entrant::named(name),
                entropy().unwrap(),
            ));
            crowd.sockets.push(socket);
            crowd.run_until(|guests| guests[index].confirmed().is_some());
            visit = Visit::Join(crowd.guests[0].confirmed().unwrap().room);
        }
        crowd.run_until(|guests| guests.iter().all(|guest| status(guest) == Status::Playing));
        crowd
    }

    pub fn run_for(&mut self, time: Duration) {
        let start = Instant::now();
        self.run_until(|_| start.elapsed() > time);
    }

    /// Plays Telephone to its end, with drawings of so many points.
    pub fn play_telephone(&mut self, points: usize) {
        let (mut random, mut drawing) = (Random::seeded(1), Drawing::default());
        let points = (0..points).map(|_| (random.below(512) as u16, random.below(512) as u16));
        drawing.add(Stroke { colour: 1, width: 2, points: points.collect() });
        self.play(|guest| {
            let view = guest.confirmed().unwrap().current.position.view.clone();
            match serde_json::from_value(view).unwrap() {
                View::Working { task: Some(Task::Draw(_)), .. } => drawing.to_string(),
                View::Working { .. } => "Кот на велосипеде".into(),
                _ => NEXT.into(),
            }
        });
    }

    /// Plays a match of Connect4 and agrees to the next. It gives the wait for each move's verdict.
    pub fn play_connect4(&mut self) -> Vec<Duration> {
        let waits = self.play(|guest| guest.confirmed().unwrap().current.position.legal[0].clone());
        self.guests.iter_mut().for_each(|guest| guest.act(Command::Rematch).unwrap());
        self.run_until(|guests| guests.iter().all(|guest| status(guest) == Status::Playing));
        waits
    }

    fn play(&mut self, choose: impl Fn(&Guest) -> String) -> Vec<Duration> {
        let may_move = |guest: &Guest| guest.confirmed().unwrap().current.is_own_turn();
        let is_over = |guests: &[Guest]| guests.iter().all(|guest| status(guest) == Status::Over);
        let mut waits = Vec::new();
        loop {
            self.run_until(|guests| is_over(guests) || guests.iter().any(may_move));
            let Some(mover) = self.guests.iter().position(may_move) else { return waits };
            let (text, start) = (choose(&self.guests[mover]), Instant::now());
            self.guests[mover].play(&text).unwrap();
            self.run_until(|guests| guests[mover].is_settled());
            waits.push(start.elapsed());
            let ply = |guest: &Guest| guest.confirmed().unwrap().current.position.moves.len();
            self.run_until(|guests| guests.iter().all(|guest| ply(guest) == ply(&guests[mover])));
        }
    }

    fn run_until(&mut self, is_done: impl Fn(&[Guest]) -> bool) {
        let (mut buffer, start) = ([0; MAX_DATAGRAM], Instant::now());
        while !is_done(&self.guests) {
            assert!(start.elapsed() < stringphone_tests::PATIENCE, "the room is stuck");
            let now = Time::default() + self.start.elapsed();
            for (guest, socket) in self.guests.iter_mut().zip(&self.sockets) {
                while let Ok((length, from)) = socket.recv_from(&mut buffer) {
                    self.received += length;
                    guest.handle_datagram(now, from, &buffer[..length]);
                }
                guest.handle_timeout(now);
                while let Some(transmit) = guest.poll_transmit(now) {
                    socket.send_to(&transmit.bytes, transmit.to).unwrap();
                }
                while guest.poll_event().is_some() {}
            }
            std::thread::sleep(Duration::from_micros(100));
        }
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        self.guests.iter_mut().for_each(Guest::leave);
        self.run_for(Duration::from_millis(1));
    }
}

fn status(guest: &Guest) -> Status {
    guest.confirmed().unwrap().current.status
}
