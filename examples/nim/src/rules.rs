use stringphone::prelude::*;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(crate = "stringphone::serde")]
pub struct Nim {
    pub sticks: u8,
    mover: Seat,
}

impl TurnGame for Nim {
    const ID: &'static str = "nim";
    const TITLE: &'static str = "Nim";
    const SEATS: RangeInclusive<u8> = 2..=2;
    const HELP: &'static str = "Take one to three sticks. Whoever takes the last one wins.";

    type Move = u8;
    type View = Self;

    fn new(_seats: u8) -> Self {
        Self { sticks: 13, mover: Seat(0) }
    }

    fn turn(&self) -> Turn {
        match self.sticks {
            0 => Turn::Over { winners: vec![Seat(1 - self.mover.0)] },
            _ => Turn::Of(self.mover),
        }
    }

    fn legal_moves(&self) -> Vec<u8> {
        (1..=self.sticks.min(3)).collect()
    }

    fn play(&mut self, taken: u8) {
        self.sticks -= taken;
        self.mover = Seat(1 - self.mover.0);
    }

    fn view(&self, _viewer: Option<Seat>) -> Self {
        self.clone()
    }
}

impl fmt::Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{} left", "|".repeat(self.sticks.into()), self.sticks)
    }
}
