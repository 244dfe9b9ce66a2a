//! One player of the load: a real `Guest` on a real WebSocket.

use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use stringphone_shared::games::CATALOGUE;
use stringphone_shared::physical::Node;
use stringphone_shared::physical::udp::entropy;
use stringphone_shared::room::{Command, Entrant, Event, Guest, Snapshot, Status, Visit};
use stringphone_shared::{Random, Time};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

/// A game of Connect4 that ends in a draw.
const DRAW: &str = "422712646126356713444412213356351763777555";
/// How long a player takes over a move, on average.
const THOUGHT_MS: u32 = 1000;
const TICK_MS: i64 = 100;

/// What all the players have seen.
#[derive(Default)]
pub struct Tally {
    pub sent: AtomicU64,
    /// Moves that reached the opponent.
    pub arrived: AtomicU64,
    /// Refusals, lost links, wrong boards and desyncs.
    pub faults: AtomicU64,
    pub resting: AtomicBool,
    pub leaving: AtomicBool,
    /// For each tick, the milliseconds by which it came later than its round's most punctual one.
    pub lateness: Mutex<Vec<i64>>,
}

pub struct Player {
    guest: Guest,
    socket: WebSocketStream<TcpStream>,
    host: SocketAddr,
    start: Instant,
    random: Random,
    tally: Arc<Tally>,
    act_at: Option<Time>,
    /// The match, and the count of its moves, as last confirmed.
    seen: (u32, usize),
    /// For each tick of this round, its arrival less its place in the schedule.
    offsets: Vec<i64>,
}

pub async fn connect(http: SocketAddr) -> Option<WebSocketStream<TcpStream>> {
    let stream = TcpStream::connect(http).await.ok()?;
    stream.set_nodelay(true).ok()?;
    let config = WebSocketConfig::default().read_buffer_size(2048).write_buffer_size(0);
    Some(client_async_with_config(format!("ws://{http}/ws"), stream, Some(config)).await.ok()?.0)
}

/// Fills a room, and leaves its players playing.
pub async fn fill_room(host: SocketAddr, game: &str, seats: u8, tally: &Arc<Tally>) {
    let mut visit = Visit::Open { game: game.into(), seats: Some(seats) };
    for _ in 0..seats {
        let mut random = entropy().unwrap();
        let mut guest =
            Guest::new(Time::default(), host, CATALOGUE, visit, Entrant::default(), random.fork());
        guest.set_lazy_acks(true);
        let socket = connect(host).await.expect("the relay takes the call");
        let mut player = Player {
            guest,
            socket,
            host,
            start: Instant::now(),
            random,
            tally: tally.clone(),
            act_at: None,
            seen: (0, 0),
            offsets: Vec::new(),
        };
        visit = loop {
            player.step().await.expect("the relay lets the player in");
            if let Some(room) = player.guest.confirmed() {
                break Visit::Join(room.room);
            }
        };
        tokio::spawn(async move {
            while !player.tally.leaving.load(Relaxed) {
                if player.step().await.is_none() {
                    player.tally.faults.fetch_add(1, Relaxed);
                    break;
                }
            }
        });
    }
}

impl Player {
    fn now(&self) -> Time {
        Time::default() + self.start.elapsed()
    }

    async fn step(&mut self) -> Option<()> {
        let now = self.now();
        self.guest.handle_timeout(now);
        if self.act_at.take_if(|time| *time <= now).is_some() {
            self.act(now);
        }
        while let Some(transmit) = self.guest.poll_transmit(now) {
            self.socket.send(Message::binary(transmit.bytes)).await.ok()?;
        }
        let deadline = self.guest.poll_timeout().into_iter().chain(self.act_at).min()?;
        if let Ok(frame) = timeout(deadline.max(now) - now, self.socket.next()).await {
            self.guest.handle_datagram(self.now(), self.host, &frame?.ok()?.into_data());
        }
        while let Some(event) = self.guest.poll_event() {
            match event {
                Event::Changed(room) => self.see(&room)?,
                Event::Ticked(moment) => self.offsets.push(
                    self.start.elapsed().as_millis() as i64 - i64::from(moment.tick) * TICK_MS,
                ),
                Event::Dialled if self.guest.confirmed().is_some() => return None,
                Event::Refused(_) | Event::Desynced => return None,
                _ => {}
            }
        }
        Some(())
    }

    fn see(&mut self, room: &Snapshot) -> Option<()> {
        let (current, moves) = (&room.current, &room.current.position.moves);
        DRAW.starts_with(&moves.concat()).then_some(())?;
        let is_theirs = moves.len() % 2 == usize::from(current.seat?.0);
        if std::mem::replace(&mut self.seen, (current.number, moves.len())) != self.seen
            && is_theirs
            && !moves.is_empty()
        {
            self.tally.arrived.fetch_add(1, Relaxed);
        }
        if current.status == Status::Over
            && let Some(&best) = self.offsets.iter().min()
        {
            self.tally
                .lateness
                .lock()
                .unwrap()
                .extend(self.offsets.drain(..).map(|offset| offset - best));
        }
        if current.status == Status::Over
            || current.position.to_move.is_none_or(|seat| Some(seat) == current.seat)
        {
            self.think(self.now());
        }
        Some(())
    }

    fn think(&mut self, now: Time) {
        let pause = THOUGHT_MS / 2 + self.random.below(THOUGHT_MS);
        self.act_at.get_or_insert(now + Duration::from_millis(pause.into()));
    }

    fn act(&mut self, now: Time) {
        let Some(room) =
            self.guest.confirmed().filter(|_| !self.tally.resting.load(Relaxed)).cloned()
        else {
            return;
        };
        let current = &room.current;
        match current.status {
            Status::Over if !room.has_agreed(room.you) => self.guest.act(Command::Rematch).unwrap(),
            Status::Playing if self.guest.live().is_some() => {
                self.guest
                    .steer(now, self.random.pick(&["up", "down", "left", "right"]).unwrap())
                    .unwrap();
                self.think(now);
            }
            Status::Playing if !current.position.legal.is_empty() && self.guest.is_settled() => {
                self.guest.play(&DRAW[current.position.moves.len()..][..1]).unwrap();
                self.tally.sent.fetch_add(1, Relaxed);
            }
            _ => {}
        }
    }
}
