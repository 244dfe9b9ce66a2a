//! A message that its recipient may see.

use crate::room::wire::denial::Denial;
use crate::room::wire::messages::{Moved, ToGuest};
use crate::room::wire::web::{Web, WebToGuest};

pub struct Cleared(pub(super) ToGuest);

/// These messages tell nothing of the room, and so need no scene.
impl Cleared {
    pub const KNOCKED: Self = Self(ToGuest::Knocked);

    pub fn accepted(id: Option<u32>) -> Self {
        Self(ToGuest::Accepted { id })
    }

    pub fn refused(id: Option<u32>, denial: Denial) -> Self {
        Self(ToGuest::Refused { id, error: denial.into() })
    }

    pub fn appended(number: u32, writer: u32, denial: Option<Denial>) -> Self {
        Self(ToGuest::Web(Web {
            number,
            message: WebToGuest::Appended { writer, error: denial.map(Into::into) },
        }))
    }

    pub fn shut(denial: Denial) -> Self {
        Self(ToGuest::Shut { error: denial.into() })
    }

    pub fn store_down(is_down: bool) -> Self {
        Self(ToGuest::Held { held: is_down })
    }

    /// Adds a verdict to the news of a move, and says whether it could.
    pub fn add_verdict(&mut self, id: u32) -> bool {
        let ToGuest::Moved(Moved { accepted: verdict @ None, .. }) = &mut self.0 else {
            return false;
        };
        *verdict = Some(id);
        true
    }

    pub fn message(&self) -> &ToGuest {
        &self.0
    }
}
