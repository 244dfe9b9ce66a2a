//! Bumpers: two to four players at one keyboard bump each other off a melting floe.

mod draw;
mod game;

use macroquad::prelude::KeyCode::*;
use macroquad::prelude::*;

use game::{Game, Input};

/// Each player's keys for up, down, left, right and a dash.
const KEYS: [[KeyCode; 5]; 4] =
    [[W, S, A, D, Q], [Up, Down, Left, Right, Enter], [I, K, J, L, U], [T, G, F, H, R]];
const STEP: f32 = 1.0 / 120.0;

#[macroquad::main("Bumpers")]
async fn main() {
    rand::srand(miniquad::date::now() as u64);
    let (mut game, mut inputs, mut behind) = (Game::default(), [Input::default(); 4], 0.0);
    loop {
        for (input, [up, down, left, right, dash]) in inputs.iter_mut().zip(KEYS) {
            let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
            input.push = vec2(axis(left, right), axis(up, down)).normalize_or_zero();
            input.dash |= is_key_pressed(dash);
        }
        behind += get_frame_time().min(0.25);
        while behind >= STEP {
            game.step(&inputs, STEP);
            inputs.iter_mut().for_each(|input| input.dash = false);
            behind -= STEP;
        }
        draw::draw(&game);
        next_frame().await;
    }
}
