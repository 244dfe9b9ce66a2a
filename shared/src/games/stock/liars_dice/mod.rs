//! Liar's Dice: bid on all the dice while seeing only your own.

mod bot;
mod table;

use std::ops::RangeInclusive;

use crate::Random;
use crate::games::{GameOption, Options, Seat, Standings, Thinking, Turn, TurnGame};
pub use table::{Call, Cups, Reveal};

const DICE_EACH: u8 = 5;

/// A position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiarsDice {
    /// What all can see. Its `own` is empty.
    open: Cups,
    /// Each seat's dice. The list is empty between rounds.
    dice: Vec<Vec<u8>>,
    has_wild_ones: bool,
    /// The seats that have no dice left, in the order in which they lost them.
    out: Vec<Seat>,
}

impl TurnGame for LiarsDice {
    const ID: &'static str = "liars-dice";
    const TITLE: &'static str = "Liar's Dice";
    const SEATS: RangeInclusive<u8> = 2..=6;
    const SECRETS: bool = true;
    const OPTIONS: &'static [GameOption] = &[
        GameOption::number("dice", "Dice each", 1..=DICE_EACH as i32, DICE_EACH as i32),
        GameOption::switch("wild", "Ones are wild", false),
    ];

    type Move = Call;
    type View = Cups;

    fn new(seats: u8) -> Self {
        let counts = vec![DICE_EACH; seats.into()];
        let open = Cups { counts, own: Vec::new(), bids: Vec::new(), mover: Seat(0), reveal: None };
        Self { open, dice: Vec::new(), has_wild_ones: false, out: Vec::new() }
    }

    fn with_options(seats: u8, options: &Options) -> Self {
        let mut game = Self { has_wild_ones: options.switch("wild"), ..Self::new(seats) };
        game.open.counts.fill(options.number("dice") as u8);
        game
    }

    fn turn(&self) -> Turn {
        match self.open.in_play(0).count() {
            1 => Turn::Over { winners: vec![self.open.mover] },
            _ if self.dice.is_empty() => Turn::Chance,
            _ => Turn::Of(self.open.mover),
        }
    }

    fn legal_moves(&self) -> Vec<Call> {
        let last = self.open.bids.last().map(|&(_, count, face)| (count, face));
        let most = if self.dice.is_empty() { 0 } else { self.open.total() };
        let bids = (1..=most).flat_map(|count| (1..=6).map(move |face| (count, face)));
        let higher =
            bids.filter(|&bid| Some(bid) > last).map(|(count, face)| Call::Bid(count, face));
        higher.chain(last.map(|_| Call::Liar)).collect()
    }

    fn play(&mut self, call: Call) {
        let open = &mut self.open;
        let doubter = open.mover;
        if let Call::Bid(count, face) = call {
            open.bids.push((open.mover, count, face));
            open.pass_to(open.mover.0 + 1);
        } else if let Some(bid) = std::mem::take(&mut open.bids).pop() {
            let dice = std::mem::take(&mut self.dice);
            let mut reveal = Reveal { dice, bid, doubter, loser: doubter };
            if reveal.found_with(self.has_wild_ones) < bid.1.into() {
                reveal.loser = bid.0;
            }
            open.counts[reveal.loser.index()] -= 1;
            self.out.extend((open.counts[reveal.loser.index()] == 0).then_some(reveal.loser));
            open.pass_to(reveal.loser.0);
            open.reveal = Some(reveal);
        }
    }

    fn view(&self, viewer: Option<Seat>) -> Cups {
        let own = viewer.and_then(|seat| self.dice.get(seat.index()));
        Cups { own: own.cloned().unwrap_or_default(), ..self.open.clone() }
    }

    fn standings(&self) -> Option<Standings> {
        let lasted =
            |seat| self.out.iter().position(|&out| out == Seat(seat)).unwrap_or(usize::MAX);
        Some(Standings::by_rank(&(0..self.open.counts.len() as u8).map(lasted).collect::<Vec<_>>()))
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.open.counts.get(seat.index()) == Some(&0)
    }

    fn deal(&mut self, random: &mut Random) {
        let mut roll = |count| (0..count).map(|_| 1 + random.below(6) as u8).collect();
        self.dice = self.open.counts.iter().map(|&count| roll(count)).collect();
    }

    fn guess(view: &Cups, random: &mut Random) -> Option<Self> {
        let mut game = Self { open: Cups { own: Vec::new(), ..view.clone() }, ..Self::new(0) };
        game.deal(random);
        game.dice.get_mut(view.mover.index())?.clone_from(&view.own);
        Some(game)
    }

    fn think(&self, thinking: &mut Thinking<'_>) -> Option<Call> {
        bot::choose(&self.view(Some(self.open.mover)), self.legal_moves(), thinking)
    }
}
