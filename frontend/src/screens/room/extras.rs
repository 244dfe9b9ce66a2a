//! What only the full edition has, apart from games.

use stringphone_shared::games::Game;
use yew::{Callback, Html};

use super::props::TableProps;
use crate::browser::replay::Replay;
use crate::browser::route::{Opponents, Route};
use crate::games::Catalogue;
use crate::session::{Config, NewFastPath, Probe, Session};

/// Screens call these only through the pointers, so the light edition does not link them.
#[derive(Clone, Copy)]
pub struct Extras {
    pub(crate) lab_page: fn(&Callback<Route>) -> Html,
    pub(crate) dev_page: fn(Catalogue, String, Option<u8>) -> Html,
    pub(crate) import_page: fn(Catalogue, &Callback<Route>) -> Html,
    pub(crate) play_on: PlayOn,
    pub(crate) tv_table: fn(TableProps) -> Html,
    pub(crate) new_probe: fn() -> Box<dyn Probe>,
    pub(crate) new_fast_path: NewFastPath,
    pub(crate) enter_hosted: EnterHosted,
    pub(crate) enter_local: OpenLocal,
    pub(crate) start_local: OpenLocal,
}

type OpenLocal = fn(&'static Game, Opponents, &Config) -> Box<dyn Session>;
type PlayOn = fn(&'static Game, &Replay, usize, bool, &Config) -> Option<Box<dyn Session>>;
type EnterHosted = fn(&Route, &Config) -> Option<Box<dyn Session>>;

/// Properties must be comparable. A page has only one set of extras, so any two are equal.
impl PartialEq for Extras {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
