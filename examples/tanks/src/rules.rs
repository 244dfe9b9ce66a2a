use std::f64::consts::{PI, TAU};

use stringphone::libm::{atan2, cos, hypot, remainder, sin};
use stringphone::prelude::*;

pub const SIDE: f64 = 400.0;
pub const CAKE: [f64; 2] = [SIDE / 2.0; 2];
pub const SLICES: u32 = 5;
/// The team wins once it has stopped so many beetles.
pub const GOAL: u32 = 40;
const SECOND: u32 = 60;

#[derive(Clone, Serialize, Deserialize)]
#[serde(crate = "stringphone::serde")]
pub struct Tanks {
    pub tanks: Vec<Tank>,
    pub shells: Vec<(Seat, Body)>,
    pub beetles: Vec<Body>,
    pub shots: u32,
    pub bites: u32,
    pub tick: u32,
    next_beetle: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(crate = "stringphone::serde")]
pub struct Tank {
    pub body: Body,
    pub is_present: bool,
    pub hits: u32,
    loaded_at: u32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(crate = "stringphone::serde")]
pub struct Body {
    /// A view follows a thing from tick to tick by this.
    pub id: u32,
    pub at: [f64; 2],
    pub angle: f64,
}

impl TickGame for Tanks {
    const ID: &'static str = "tanks";
    const TITLE: &'static str = "Tanks";
    const SEATS: RangeInclusive<u8> = 1..=4;
    const TICK: Duration = Duration::from_micros(16_666);
    const HOLDS_INPUT: bool = true;
    const DROP_IN: bool = true;

    type Input = Held;

    fn new(seats: u8) -> Self {
        let tank = |seat: u8| Tank {
            body: Body::around_cake(0, f64::from(seat) * TAU / 4.0 - PI / 2.0, 60.0),
            ..Tank::default()
        };
        let tanks = (0..seats).map(tank).collect();
        Self {
            tanks,
            shells: vec![],
            beetles: vec![],
            shots: 0,
            bites: 0,
            tick: 0,
            next_beetle: 2 * SECOND,
        }
    }

    fn set_present(&mut self, seat: Seat, is_present: bool) {
        self.tanks[seat.index()].is_present = is_present;
    }

    fn wants_chance(&self) -> bool {
        self.tick >= self.next_beetle
    }

    fn step(&mut self, inputs: &[Option<Held>], chance: Option<u32>) {
        self.tick += 1;
        for (seat, held) in (0..).map(Seat).zip(inputs) {
            self.drive(seat, held.unwrap_or_default());
        }
        if let Some(chance) = chance {
            self.add_beetle(f64::from(chance % 360).to_radians());
        }
        self.move_shells();
        self.move_beetles();
    }

    fn outcome(&self) -> Option<Vec<Seat>> {
        match self.bites {
            SLICES.. => Some(vec![]),
            _ => (self.hits() >= GOAL).then(|| (0..4).map(Seat).collect()),
        }
    }

    fn standings(&self) -> Option<Standings> {
        let team =
            if self.bites < SLICES { Standings::by_rank(&[0; 4]) } else { Standings::lost(4) };
        Some(team.with_scores(self.tanks.iter().map(|tank| tank.hits as i32).collect()))
    }

    fn legal_inputs(&self, _: Seat) -> Vec<Held> {
        Button::CROSS
            .into_iter()
            .chain([Button::A])
            .map(|button| Held::from_iter([button]))
            .collect()
    }

    /// The computer drives at the oldest beetle, and fires all the time.
    fn computer_input(&self, seat: Seat, _: &mut Random) -> Option<Held> {
        let (own, [x, y]) = (self.tanks[seat.index()].body.at, self.beetles.first()?.at);
        let wanted = [y < own[1] - 9.0, y > own[1] + 9.0, x < own[0] - 9.0, x > own[0] + 9.0];
        let ways = Button::CROSS.into_iter().zip(wanted).filter(|way| way.1);
        Some(ways.map(|way| way.0).chain([Button::A]).collect())
    }
}

impl Tanks {
    pub fn hits(&self) -> u32 {
        self.tanks.iter().map(|tank| tank.hits).sum()
    }

    fn drive(&mut self, seat: Seat, held: Held) {
        let Some(tank) = self.tanks.get_mut(seat.index()).filter(|tank| tank.is_present) else {
            return;
        };
        let [x, y] = held.direction().map(f64::from);
        if [x, y] != [0.0; 2] {
            let turn = remainder(atan2(y, x) - tank.body.angle, TAU);
            tank.body.angle += turn.clamp(-0.12, 0.12);
            tank.body.advance(1.7 * cos(turn).max(0.0));
            tank.body.at = tank.body.at.map(|place| place.clamp(16.0, SIDE - 16.0));
        }
        if held.has(Button::A) && self.tick >= tank.loaded_at {
            (tank.loaded_at, self.shots) = (self.tick + SECOND / 3, self.shots + 1);
            self.shells.push((seat, Body { id: self.tick, ..tank.body }));
        }
    }

    /// Beetles come faster as the team does better, and as it grows.
    fn add_beetle(&mut self, angle: f64) {
        let players = self.tanks.iter().filter(|tank| tank.is_present).count() as u32;
        self.next_beetle = self.tick + 2 * (170 - 2 * self.hits().min(GOAL)) / (1 + players.max(1));
        self.beetles
            .push(Body { angle: angle + PI, ..Body::around_cake(self.tick, angle, 0.72 * SIDE) });
    }

    fn move_shells(&mut self) {
        self.shells.retain_mut(|(seat, shell)| {
            shell.advance(5.5);
            let struck =
                self.beetles.extract_if(.., |beetle| beetle.distance(shell.at) < 20.0).count();
            self.tanks[seat.index()].hits += struck as u32;
            struck == 0 && shell.at.iter().all(|place| (0.0..SIDE).contains(place))
        });
    }

    fn move_beetles(&mut self) {
        self.beetles.iter_mut().for_each(|beetle| beetle.advance(0.45));
        self.bites +=
            self.beetles.extract_if(.., |beetle| beetle.distance(CAKE) < 30.0).count() as u32;
    }
}

impl Body {
    fn around_cake(id: u32, angle: f64, distance: f64) -> Self {
        let mut body = Self { id, at: CAKE, angle };
        body.advance(distance);
        body
    }

    fn advance(&mut self, by: f64) {
        self.at = [self.at[0] + by * cos(self.angle), self.at[1] + by * sin(self.angle)];
    }

    fn distance(&self, [x, y]: [f64; 2]) -> f64 {
        hypot(self.at[0] - x, self.at[1] - y)
    }
}

impl fmt::Display for Tanks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} of {GOAL} beetles stopped, {} of {SLICES} slices eaten",
            self.hits(),
            self.bites
        )
    }
}
