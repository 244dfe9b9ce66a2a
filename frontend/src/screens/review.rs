//! Has the worker judge a finished match, from the last move backwards, and puts its verdicts into words and a graph.

use serde::Deserialize;
use serde_json::Value;
use stringphone_shared::games::{Outlook, ReviewRequest, Seat, Verdict, mistakes};
use yew::prelude::*;

use crate::browser::replay::Replay;
use crate::session::{BotWorker, WorkerEvent};

/// A move that costs fewer points of chances than this has changed little.
const LITTLE: u8 = 8;

type Found = Verdict<(String, String)>;

pub struct Review {
    /// The verdicts, from the last move backwards. One that could not be reached is `None`.
    pub verdicts: Vec<Option<Found>>,
    movers: Vec<Seat>,
    winners: Vec<Seat>,
    /// The worker that judges the moves, until the review is done or has failed.
    worker: Option<BotWorker>,
}

impl Review {
    /// `verdicts` are those that an earlier review of the match had reached.
    pub fn start(
        replay: &Replay,
        movers: Vec<Seat>,
        mut verdicts: Vec<Option<Found>>,
        events: Callback<WorkerEvent>,
    ) -> Self {
        verdicts.truncate(movers.len());
        let worker = (verdicts.len() < movers.len()).then(|| BotWorker::start(events)).flatten();
        Self { verdicts, movers, winners: replay.winners.clone(), worker }
    }

    pub fn handle_event(&mut self, replay: &Replay, event: WorkerEvent) {
        match event {
            WorkerEvent::Ready => {}
            WorkerEvent::Answer(json) => self.verdicts.push(json.and_then(|json| {
                Found::deserialize(&serde_json::from_slice::<Value>(json.as_bytes()).ok()?).ok()
            })),
            WorkerEvent::Failed => self.worker = None,
        }
        let left = self.movers.len() - self.verdicts.len();
        self.worker.take_if(|_| left == 0);
        if let Some(worker) = &self.worker {
            let (before, played) =
                (replay.transcript().up_to(left - 1), replay.moves[left - 1].clone());
            worker.ask(&ReviewRequest { game: replay.game.clone(), before, played });
        }
    }

    pub fn has_failed(&self) -> bool {
        self.worker.is_none() && self.verdicts.len() < self.movers.len()
    }

    /// Gives how many moves are judged and of how many, while it runs.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.worker.as_ref().map(|_| (self.verdicts.len(), self.movers.len()))
    }

    /// Gives the indexes of the moves that mattered. A loser's largest small step is known only at the end.
    pub fn marked(&self) -> Vec<usize> {
        let costs: Vec<_> = self
            .movers
            .iter()
            .enumerate()
            .map(|(index, &mover)| (mover, self.cost(index)))
            .collect();
        mistakes(&costs, if self.verdicts.len() == self.movers.len() { &self.winners } else { &[] })
    }

    /// Gives the index of the costliest marked move of anyone who did not win, or else of anyone.
    pub fn turning_point(&self) -> Option<usize> {
        self.marked()
            .into_iter()
            .max_by_key(|&index| (!self.winners.contains(&self.movers[index]), self.cost(index)))
    }

    /// Gives a better move than the one with this index, as its text and its name, if that one did harm.
    pub fn better(&self, index: usize) -> Option<&(String, String)> {
        self.verdict(index)
            .filter(|verdict| verdict.cost() >= LITTLE || self.marked().contains(&index))?
            .better
            .as_ref()
    }

    /// Speaks of the move with this index, which players know by `number`.
    pub fn sentence(&self, index: Option<usize>, number: usize) -> String {
        let Some(index) = index
            .filter(|&index| self.verdict(index).is_some() || self.progress().is_none())
            .filter(|_| !self.has_failed())
        else {
            return self.summary();
        };
        let Some(Verdict { is_exact, before, after, chances: [had, has], wins_in, .. }) =
            self.verdict(index)
        else {
            return format!("Move {number} could not be judged in time.");
        };
        let slip = match (before, after) {
            (Outlook::Win, Outlook::Loss) => "turned a win into a loss",
            (Outlook::Win, _) => "let the win go",
            _ => "lost the game",
        };
        match (self.better(index), before, wins_in) {
            (None, ..) if *is_exact => format!(
                "Move {number} kept the result: {} with best play.",
                ["a loss", "a draw", "a win"][*after as usize]
            ),
            (None, ..) => format!(
                "By the computer's estimate, move {number} left its player's chances at {has}%."
            ),
            (Some((_, better)), ..) if !is_exact => format!(
                "By the computer's estimate, move {number} cut the chances from {had}% to {has}%. {better} is better."
            ),
            (Some((_, better)), Outlook::Win, Some(moves)) => {
                format!("Move {number} {slip}. {better} wins in {moves}.")
            }
            (Some((_, better)), Outlook::Win, None) => {
                format!("Move {number} {slip}. {better} wins.")
            }
            (Some((_, better)), ..) => format!("Move {number} {slip}. {better} draws."),
        }
    }

    /// Draws the first seat's chances after each move of a match for two, with a line at the move on screen.
    pub fn graph(&self, ply: usize) -> Html {
        let (plies, first) = (self.movers.len(), self.movers.len() - self.verdicts.len());
        let height = |index: usize| {
            Some(self.verdict(index)?.chances[1])
                .map(|own| if self.movers[index] == Seat(0) { 100 - own } else { own })
        };
        let line: String = (first..plies)
            .filter_map(|index| Some(format!("L{} {}", index + 1, height(index)?)))
            .collect();
        let dots: String = self
            .marked()
            .into_iter()
            .filter_map(|index| Some(format!("M{} {}h0", index + 1, height(index)?.clamp(12, 88))))
            .collect();
        html! {
            <svg class="chances" role="img" aria-label="The chances after each move" viewBox={format!("0 0 {plies} 100")} preserveAspectRatio="none">
                <path class="seat-1" d={format!("M{first} 0V50{line}V0")} /><path class="seat-0" d={format!("M{first} 100V50{line}V100")} />
                <path class="now" d={format!("M{ply} 0v100")} /><path class="marks" d={dots} />
            </svg>
        }
    }

    fn summary(&self) -> String {
        match (self.progress(), self.marked().len()) {
            _ if self.has_failed() => "The computer failed to download. Tap Review to try again.",
            (Some(_), _) => "Reviewing, from the last move backwards…",
            (None, 0) => "No single move was found to cost much.",
            (None, _) => "The marked moves cost the most.",
        }
        .into()
    }

    fn cost(&self, index: usize) -> u8 {
        self.verdict(index).map_or(0, Verdict::cost)
    }

    fn verdict(&self, index: usize) -> Option<&Found> {
        self.verdicts.get(self.movers.len().checked_sub(index + 1)?)?.as_ref()
    }
}
