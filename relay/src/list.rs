//! The macro that makes a site from a list of games, and what it needs.

pub use stringphone_frontend::games::View;
use stringphone_frontend::games::{CanvasView, MoveView, OnCanvas, TickView, TurnView};
pub use stringphone_frontend::{chunk, start};
use stringphone_shared::games::{Game, MoveGame, TickGame, TurnGame};

/// `site!("NAME", [GAME, …])` is a whole site: `main` for the server and for the page, and a test of all the rules.
///
/// Each game is named by its view, or by its rules if it has no view. It also lets Yew's macros work, so
/// the crate must not depend on `yew` itself.
#[macro_export]
macro_rules! site {
    ($name:expr, [$($($part:ident)::+),+ $(,)?]) => {
        extern crate stringphone as yew;

        #[cfg(not(target_arch = "wasm32"))]
        static GAMES: &[$crate::games::Game] = &[$(<$($part)::+ as $crate::list::Entry<_>>::GAME),+];

        #[cfg(not(target_arch = "wasm32"))]
        fn main() -> ::std::process::ExitCode {
            $crate::Site::new(GAMES).named($name).with_chunks(&[$($crate::with_last_part!(stringify, $($part)+)),+]).run()
        }

        #[cfg(target_arch = "wasm32")]
        #[allow(non_snake_case)]
        fn main() {
            let views = [$($crate::with_last_part!(split $($part)::+, $($part)+)),+];
            $crate::list::start(&views.into_iter().flatten().collect::<Vec<_>>());
        }

        #[cfg(not(target_arch = "wasm32"))]
        #[test]
        fn the_rules_conform() -> Result<(), $crate::kit::Fault> {
            GAMES.iter().try_for_each($crate::check)
        }
    };
}

/// A game's chunk of code is named after the last part of its path.
#[doc(hidden)]
#[macro_export]
macro_rules! with_last_part {
    (stringify, $last:ident) => { stringify!($last) };
    (split $game:path, $last:ident) => {
        const {
            match <$game as $crate::list::Entry<_>>::VIEW {
                Some(view) => Some(view.fetched_by(|| Box::pin($crate::list::chunk!($last: $crate::list::View = <$game as $crate::list::Entry<_>>::VIEW.unwrap())))),
                None => None,
            }
        }
    };
    ($use:ident $($game:path)?, $first:ident $($rest:ident)+) => { $crate::with_last_part!($use $($game)?, $($rest)+) };
}

/// What a site can list. The compiler infers `Kind`, without which the implementations would overlap.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a game's view nor its rules")]
pub trait Entry<Kind> {
    const GAME: Game;
    const VIEW: Option<View> = None;
}

pub struct Kind<const NUMBER: u8>;

impl<G: TurnGame> Entry<Kind<0>> for G {
    const GAME: Game = Game::turns::<G>();
}

impl<G: MoveGame> Entry<Kind<1>> for G {
    const GAME: Game = Game::moves::<G>();
}

impl<G: TickGame> Entry<Kind<2>> for G {
    const GAME: Game = Game::ticks::<G>();
}

impl<V: TurnView> Entry<Kind<3>> for V {
    const GAME: Game = Game::turns::<V::Rules>();
    const VIEW: Option<View> = Some(View::turns::<V>());
}

impl<V: MoveView> Entry<Kind<4>> for V {
    const GAME: Game = Game::moves::<V::Rules>();
    const VIEW: Option<View> = Some(View::moves::<V>());
}

impl<V: TickView> Entry<Kind<5>> for V {
    const GAME: Game = Game::ticks::<V::Rules>();
    const VIEW: Option<View> = Some(View::ticks::<V>());
}

impl<V: CanvasView> Entry<Kind<6>> for V {
    const GAME: Game = Game::ticks::<V::Rules>();
    const VIEW: Option<View> = Some(View::ticks::<OnCanvas<V>>());
}
