mod computer;
mod rules;
mod sea;
#[cfg(target_arch = "wasm32")]
mod view;

#[cfg(not(target_arch = "wasm32"))]
static GAMES: [stringphone_shared::games::Game; 1] =
    [stringphone_shared::games::Game::moves::<rules::SeaBattle>()];

/// The server, with the commands `serve`, `play` and `replay`.
#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    stringphone::Site::new(&GAMES).run()
}

/// The page. A game that has no view in this list is played on a plain board.
#[cfg(target_arch = "wasm32")]
fn main() {
    use stringphone_frontend::games::View;
    use stringphone_frontend::{split, start};
    start(&[split!(sea_battle, View::moves::<view::SeaBattleView>())]);
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn the_rules_conform() -> Result<(), stringphone_shared::kit::Fault> {
    GAMES.iter().try_for_each(stringphone_shared::kit::check)
}
