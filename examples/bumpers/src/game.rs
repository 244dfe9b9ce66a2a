//! The rules. The floe starts with a radius of 1, around the origin.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use macroquad::prelude::*;

pub const NAMES: [&str; 4] = ["Red", "Blue", "Purple", "Orange"];
pub const POINTS_TO_WIN: u32 = 5;
pub const DASH_REST: f32 = 1.4;

#[derive(Clone, Copy, Default)]
pub struct Input {
    pub push: Vec2,
    pub dash: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    #[default]
    Joining,
    Countdown,
    Playing,
    /// The round is over, and this player was left on the ice.
    Scored(Option<usize>),
    Won(usize),
}

#[derive(Clone, Copy, Default)]
pub struct Ball {
    pub has_joined: bool,
    pub points: u32,
    pub at: Vec2,
    pub speed: Vec2,
    pub facing: Vec2,
    /// The seconds until it can dash again.
    pub rest: f32,
    /// The seconds for which it stays large and heavy.
    pub heavy: f32,
    /// It runs from 0 to 1 as the ball sinks.
    pub sunk: f32,
}

/// A ring that spreads from a bump or a splash.
pub struct Ring {
    pub at: Vec2,
    pub age: f32,
}

#[derive(Default)]
pub struct Game {
    pub stage: Stage,
    /// The seconds that the stage has lasted.
    pub clock: f32,
    pub floe: f32,
    pub balls: [Ball; 4],
    pub fish: Option<Vec2>,
    pub rings: Vec<Ring>,
}

impl Ball {
    pub fn radius(&self) -> f32 {
        if self.heavy > 0.0 { 0.14 } else { 0.095 }
    }

    fn is_up(&self) -> bool {
        self.has_joined && self.sunk == 0.0
    }

    fn roll(&mut self, input: Input, seconds: f32) {
        (self.rest, self.heavy) = (self.rest - seconds, self.heavy - seconds);
        self.facing = input.push.try_normalize().unwrap_or(self.facing);
        if input.dash && self.rest <= 0.0 {
            (self.speed, self.rest) = (self.speed * 0.3 + self.facing * 1.15, DASH_REST);
        }
        self.speed += (input.push * 1.7 - self.speed * 1.9) * seconds;
        self.at += self.speed * seconds;
    }
}

impl Game {
    pub fn step(&mut self, inputs: &[Input; 4], seconds: f32) {
        self.clock += seconds;
        self.rings.iter_mut().for_each(|ring| ring.age += seconds);
        self.rings.retain(|ring| ring.age < 0.5);
        self.balls
            .iter_mut()
            .filter(|ball| ball.sunk > 0.0)
            .for_each(|ball| ball.sunk = (ball.sunk + 2.0 * seconds).min(1.0));
        // Someone who comes in mid-round starts in the water.
        for (ball, _) in
            self.balls.iter_mut().zip(inputs).filter(|(ball, input)| input.dash && !ball.has_joined)
        {
            *ball = Ball { has_joined: true, sunk: 1.0, ..Ball::default() };
        }
        let players = self.balls.iter().filter(|ball| ball.has_joined).count();
        match self.stage {
            Stage::Joining if players >= 2 => self.enter(Stage::Countdown),
            Stage::Joining => self.line_up(),
            Stage::Countdown if self.clock >= 3.0 => self.enter(Stage::Playing),
            Stage::Countdown => self.line_up(),
            Stage::Playing => self.play(inputs, seconds),
            Stage::Scored(_) if self.clock >= 1.5 => self.enter(Stage::Countdown),
            Stage::Won(_) if self.clock >= 2.0 && inputs.iter().any(|input| input.dash) => {
                self.balls.iter_mut().for_each(|ball| ball.points = 0);
                self.enter(Stage::Countdown);
            }
            Stage::Scored(_) | Stage::Won(_) => {}
        }
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.clock) = (stage, 0.0);
        match stage {
            Stage::Playing => info!("Go!"),
            Stage::Won(player) => info!("{} wins", NAMES[player]),
            _ => {}
        }
    }

    fn line_up(&mut self) {
        (self.floe, self.fish) = (1.0, None);
        for (ball, angle) in self.balls.iter_mut().zip([PI, 0.0, -FRAC_PI_2, FRAC_PI_2]) {
            let outwards = Vec2::from_angle(angle);
            *ball = Ball {
                has_joined: ball.has_joined,
                points: ball.points,
                at: outwards * 0.6,
                facing: -outwards,
                ..Ball::default()
            };
        }
    }

    fn play(&mut self, inputs: &[Input; 4], seconds: f32) {
        self.floe = (1.2 - self.clock * 0.03).clamp(0.0, 1.0);
        if self.clock % 7.0 < seconds && self.clock > 1.0 {
            self.fish = Some(Vec2::from_angle(rand::gen_range(0.0, TAU)) * self.floe * 0.7);
        }
        for (ball, &input) in self.balls.iter_mut().zip(inputs).filter(|(ball, _)| ball.is_up()) {
            ball.roll(input, seconds);
            if self.fish.take_if(|fish| fish.distance(ball.at) < ball.radius() + 0.05).is_some() {
                ball.heavy = 6.0;
            }
            if ball.at.length() > self.floe {
                ball.sunk = seconds;
                self.rings.push(Ring { at: ball.at, age: 0.0 });
            }
        }
        for pair in [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]] {
            let [one, other] = self.balls.get_disjoint_mut(pair).expect("the two differ");
            self.rings.extend(bump(one, other));
        }
        match (0..4).filter(|&player| self.balls[player].is_up()).collect::<Vec<_>>()[..] {
            [] => self.enter(Stage::Scored(None)),
            [last] => {
                self.balls[last].points += 1;
                self.enter(if self.balls[last].points == POINTS_TO_WIN {
                    Stage::Won(last)
                } else {
                    Stage::Scored(Some(last))
                });
            }
            _ => {}
        }
    }
}

/// Bumpers spring apart harder than they met, and the lighter one flies further.
fn bump(one: &mut Ball, other: &mut Ball) -> Option<Ring> {
    let way = (other.at - one.at).try_normalize()?;
    let closing = (one.speed - other.speed).dot(way);
    let do_touch =
        one.is_up() && other.is_up() && one.at.distance(other.at) < one.radius() + other.radius();
    (do_touch && closing > 0.0).then(|| {
        let masses = [one.radius().powi(3), other.radius().powi(3)];
        let kick = way * (2.4 * closing + 0.5) / (masses[0] + masses[1]);
        one.speed -= kick * masses[1];
        other.speed += kick * masses[0];
        Ring { at: one.at + way * one.radius(), age: 0.0 }
    })
}
