//! The games of one edition of the page. Screens get them as a property.

use stringphone_shared::games::Game;

use super::view::{Code, View};

#[derive(Clone, Copy)]
pub struct Catalogue {
    pub views: &'static [View],
    /// These are the rules of the views whose code this edition has.
    pub games: &'static [Game],
}

impl Catalogue {
    /// Call this once for a page: hosts and guests need `'static` rules, so the list is leaked.
    pub fn new(views: &'static [View]) -> Self {
        let games = views.iter().filter_map(|view| Some(view.code.as_ref()?.game.clone()));
        Self { views, games: games.collect::<Vec<_>>().leak() }
    }

    pub fn view(self, id: &str) -> Option<&'static View> {
        self.views.iter().find(|view| view.id.eq_ignore_ascii_case(id))
    }

    pub fn code(self, id: &str) -> Option<&'static Code> {
        self.view(id)?.code.as_ref()
    }

    /// Says whether this edition lists the game but lacks its code.
    pub fn needs_full_edition(self, id: &str) -> bool {
        self.view(id).is_some_and(|view| view.code.is_none())
    }
}

impl PartialEq for Catalogue {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.views, other.views)
    }
}
