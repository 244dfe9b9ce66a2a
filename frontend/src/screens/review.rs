//! Has the worker judge a finished match, from the last move backwards, and puts its verdicts into words.

use serde::Deserialize;
use serde_json::Value;
use stringphone_shared::games::{Outlook, ReviewRequest, Verdict};
use yew::Callback;

use crate::browser::replay::Replay;
use crate::session::{BotWorker, WorkerEvent};

/// After so many moves in a row that could not be solved, the earlier ones, which are harder, are not tried.
const MAX_UNSOLVED: usize = 3;

type Found = Verdict<(String, String)>;

pub struct Review {
    /// The verdicts, from the last move backwards. One that is not known is `None`.
    verdicts: Vec<Option<Found>>,
    plies: usize,
    /// The worker that judges the moves, until the review is done or has failed.
    worker: Option<BotWorker>,
}

impl Review {
    pub fn start(replay: &Replay, events: Callback<WorkerEvent>) -> Self {
        Self { verdicts: Vec::new(), plies: replay.moves.len(), worker: BotWorker::start(events) }
    }

    pub fn handle_event(&mut self, replay: &Replay, event: WorkerEvent) {
        match event {
            WorkerEvent::Ready => {}
            WorkerEvent::Answer(json) => self.verdicts.push(json.and_then(|json| {
                Found::deserialize(&serde_json::from_slice::<Value>(json.as_bytes()).ok()?).ok()
            })),
            WorkerEvent::Failed => self.worker = None,
        }
        let is_out_of_reach =
            self.verdicts.iter().rev().take_while(|verdict| verdict.is_none()).count()
                >= MAX_UNSOLVED;
        if is_out_of_reach
            && self.verdicts.iter().flatten().last().is_some_and(|verdict| verdict.is_exact)
        {
            self.verdicts.resize(self.plies, None);
        }
        let left = self.plies - self.verdicts.len();
        self.worker.take_if(|_| left == 0);
        if let Some(worker) = &self.worker {
            let (before, played) =
                (replay.transcript().up_to(left - 1), replay.moves[left - 1].clone());
            worker.ask(&ReviewRequest { game: replay.game.clone(), before, played });
        }
    }

    pub fn has_failed(&self) -> bool {
        self.worker.is_none() && self.verdicts.len() < self.plies
    }

    /// Gives how many moves are judged and of how many, while it runs.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.worker.as_ref().map(|_| (self.verdicts.len(), self.plies))
    }

    /// Gives the indexes of the moves that changed the result.
    pub fn marked(&self) -> Vec<usize> {
        (0..self.plies).filter(|&index| self.better(index).is_some()).collect()
    }

    /// Gives a better move than the one with this index, as its text and its name.
    pub fn better(&self, index: usize) -> Option<&(String, String)> {
        self.verdict(index)?.as_ref()?.better.as_ref()
    }

    /// Speaks of the move with this index, which players know by `number`.
    pub fn sentence(&self, index: Option<usize>, number: usize) -> String {
        let Some(verdict) = index.and_then(|index| self.verdict(index)) else {
            return self.summary();
        };
        let Some(Verdict { is_exact, before, after, better, wins_in, .. }) = verdict else {
            return format!("Move {number}: not known. It could not be solved in time.");
        };
        let slip = match (before, after) {
            (Outlook::Win, Outlook::Loss) => "turned a win into a loss",
            (Outlook::Win, _) => "let the win go",
            _ => "lost the game",
        };
        match (better, before, wins_in) {
            (None, ..) if *is_exact => format!(
                "Move {number} kept the result: {} with best play.",
                ["a loss", "a draw", "a win"][*after as usize]
            ),
            (None, ..) => format!("By the computer's estimate, move {number} changed little."),
            (Some((_, better)), ..) if !is_exact => {
                format!("By the computer's estimate, move {number} {slip}. {better} is better.")
            }
            (Some((_, better)), Outlook::Win, Some(moves)) => {
                format!("Move {number} {slip}. {better} wins in {moves}.")
            }
            (Some((_, better)), Outlook::Win, None) => {
                format!("Move {number} {slip}. {better} wins.")
            }
            (Some((_, better)), ..) => format!("Move {number} {slip}. {better} draws."),
        }
    }

    fn summary(&self) -> String {
        match (self.progress(), self.marked().len()) {
            _ if self.has_failed() => {
                "The computer failed to download. Tap Review to try again.".into()
            }
            (Some(_), _) => "Reviewing, from the last move backwards…".into(),
            (None, 0) => "No move was found to change the result.".into(),
            (None, _) => "The marked moves changed the result.".into(),
        }
    }

    fn verdict(&self, index: usize) -> Option<&Option<Found>> {
        self.verdicts.get(self.plies.checked_sub(index + 1)?)
    }
}
