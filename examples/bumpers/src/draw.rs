//! Draws the game to fit any window.

use macroquad::prelude::*;

use crate::game::{Ball, DASH_REST, Game, NAMES, POINTS_TO_WIN, Stage};

const COLOURS: [Color; 4] = [
    Color::from_hex(0xe5483c),
    Color::from_hex(0x3f7df0),
    Color::from_hex(0xa35ee6),
    Color::from_hex(0xf0801c),
];
const KEYS: [&str; 4] = ["WASD, Q", "arrows, Enter", "IJKL, U", "TFGH, R"];
const SEA: Color = Color::from_hex(0x0d2b4a);

fn unit() -> f32 {
    (screen_height() * 0.46).min(screen_width() * 0.3)
}

fn on_screen(at: Vec2) -> Vec2 {
    vec2(screen_width(), screen_height()) / 2.0 + at * unit()
}

fn disc(at: Vec2, radius: f32, colour: Color) {
    let Vec2 { x, y } = on_screen(at);
    draw_poly(x, y, 64, radius * unit(), 0.0, colour);
}

fn words(text: &str, at: Vec2, height: f32, colour: Color) {
    let (size, Vec2 { x, y }) = ((height * unit()).round(), on_screen(at));
    draw_text(
        text,
        x - measure_text(text, None, size as u16, 1.0).width / 2.0,
        y + size / 4.0,
        size,
        colour,
    );
}

pub fn draw(game: &Game) {
    clear_background(SEA);
    disc(
        Vec2::ZERO,
        game.floe + 0.05 + 0.015 * (2.0 * get_time() as f32).sin(),
        Color::from_hex(0x1d4f7c),
    );
    disc(vec2(0.0, 0.025), game.floe, Color::from_hex(0x8fc4e3));
    disc(Vec2::ZERO, game.floe, Color::from_hex(0xeaf6fc));
    if let Some(fish) = game.fish {
        let [nose, upper, lower] = [Vec2::ZERO, vec2(0.1, -0.045), vec2(0.1, 0.045)]
            .map(|corner| on_screen(fish + corner));
        draw_triangle(nose, upper, lower, GOLD);
        disc(fish, 0.05, GOLD);
        disc(fish - 0.018, 0.009, SEA);
    }
    for ring in &game.rings {
        let Vec2 { x, y } = on_screen(ring.at);
        draw_poly_lines(
            x,
            y,
            40,
            (0.05 + 0.5 * ring.age) * unit(),
            0.0,
            0.02 * unit(),
            SKYBLUE.with_alpha(1.0 - 2.0 * ring.age),
        );
    }
    for (player, ball) in game.balls.iter().enumerate() {
        draw_score(player, ball);
        if ball.has_joined {
            draw_ball(ball, COLOURS[player]);
        }
    }
    let (headline, detail) = match game.stage {
        Stage::Joining => ("BUMPERS".into(), "Press dash to join"),
        Stage::Countdown => (format!("{}", (3.0 - game.clock).ceil()), "Fish make you heavy"),
        Stage::Playing => return,
        Stage::Scored(None) => ("Splash!".into(), ""),
        Stage::Scored(Some(player)) => (format!("{} scores", NAMES[player]), ""),
        Stage::Won(player) => (format!("{} wins!", NAMES[player]), "Press dash to play again"),
    };
    let Vec2 { x, y } = on_screen(vec2(-0.95, -0.42));
    draw_rectangle(x, y, 1.9 * unit(), 0.3 * unit(), SEA.with_alpha(0.85));
    words(&headline, vec2(0.0, -0.28), 0.26, WHITE);
    words(detail, vec2(0.0, 0.25), 0.11, Color::from_hex(0x3c8fc4));
}

fn draw_ball(ball: &Ball, colour: Color) {
    let radius = ball.radius() * (1.0 - ball.sunk);
    // A ball leaves a streak after a dash, and has a rim while it can dash again.
    for step in (1..5).filter(|_| ball.rest > DASH_REST - 0.3) {
        disc(ball.at - ball.speed * 0.03 * step as f32, radius, colour.with_alpha(0.15));
    }
    disc(ball.at, radius * if ball.rest <= 0.0 { 1.16 } else { 1.0 }, SEA);
    disc(ball.at, radius, colour);
    for side in [-0.36, 0.36] {
        let eye = ball.at + (ball.facing * 0.4 + ball.facing.perp() * side) * radius;
        disc(eye, radius * 0.28, WHITE);
        disc(eye + ball.facing * radius * 0.1, radius * 0.14, SEA);
    }
}

fn draw_score(player: usize, ball: &Ball) {
    let at = [vec2(-1.33, -0.8), vec2(1.33, -0.8), vec2(-1.33, 0.72), vec2(1.33, 0.72)][player];
    words(
        NAMES[player],
        at,
        0.16,
        COLOURS[player].with_alpha(if ball.has_joined { 1.0 } else { 0.6 }),
    );
    if !ball.has_joined {
        return words(KEYS[player], at + vec2(0.0, 0.14), 0.09, LIGHTGRAY);
    }
    for point in 0..POINTS_TO_WIN {
        disc(
            at + vec2(0.11 * (point as f32 - 2.0), 0.15),
            0.04,
            if point < ball.points { COLOURS[player] } else { WHITE.with_alpha(0.15) },
        );
    }
}
