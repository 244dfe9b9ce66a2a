//! Draws the table, with a trail behind the puck and a flash at each hit and goal.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use stringphone_shared::Time;
use stringphone_shared::games::Seat;
use stringphone_shared::games::stock::air_hockey::{
    AirHockey, CORNER, GOAL, HALF, MALLET, PUCK, Vector,
};
use web_sys::Path2d;

use crate::parts::{Cue, Frame};

const INK: &str = "#2b2340";
const SUN: &str = "#f9bd2f";
const RAIL: i32 = 300;
/// A change of speed that is greater than this is a hit.
const HIT: i32 = 60;
const TRAIL_MS: f64 = 220.0;
const HIT_MS: f64 = 260.0;
const GOAL_MS: f64 = 900.0;

/// How the table lies on the screen. A player's own goal is at the bottom, or sideways at the left.
#[derive(Clone, Copy)]
pub struct Facing {
    pub is_sideways: bool,
    pub is_turned: bool,
}

impl Facing {
    pub fn size(self) -> [u32; 2] {
        let [across, along] = [HALF.x, HALF.y].map(|half| 2 * (half + RAIL) as u32);
        if self.is_sideways { [along, across] } else { [across, along] }
    }

    /// Turns a way on the screen into one on the table.
    pub fn on_table(self, right: i32, down: i32) -> Vector {
        let way = if self.is_sideways {
            Vector { x: down, y: -right }
        } else {
            Vector { x: right, y: down }
        };
        if self.is_turned { Vector::default() - way } else { way }
    }

    fn on_canvas(self, place: [f32; 2]) -> [f64; 2] {
        let ([x, y], [width, height]) = (
            place.map(|length| f64::from(if self.is_turned { -length } else { length })),
            self.size().map(f64::from),
        );
        if self.is_sideways {
            [width / 2.0 - y, height / 2.0 + x]
        } else {
            [width / 2.0 + x, height / 2.0 + y]
        }
    }
}

#[derive(Default)]
pub struct Painter {
    trail: VecDeque<(Time, [f32; 2])>,
    speed: Vector,
    hit: Option<(Time, [f32; 2])>,
    /// When a goal was last scored, and by whom.
    goal: Option<(Time, Seat)>,
}

impl Painter {
    pub fn paint(
        &mut self,
        frame: &Frame,
        facing: Facing,
        (confirmed, shown): (&AirHockey, &AirHockey),
        mallets: [[f32; 2]; 2],
        puck: Option<[f32; 2]>,
    ) {
        let (pen, now) = (&frame.pen, frame.now);
        let age = |since: Time, life: f64| {
            Some((now - since).as_millis() as f64 / life).filter(|&age| age < 1.0)
        };
        let is_hit = (shown.table.speed - std::mem::replace(&mut self.speed, shown.table.speed))
            .length()
            > HIT
            && shown.pause == 0;
        if let Some(puck) =
            puck.filter(|_| is_hit && self.hit.is_none_or(|hit| age(hit.0, HIT_MS / 3.0).is_none()))
        {
            self.hit = Some((now, puck));
            Cue::MOVE.play();
        }
        if frame.has_risen("goals", (confirmed.goals[0] + confirmed.goals[1]).into()) {
            self.goal = confirmed.server.map(|server| (now, Seat(1 - server.0)));
        }
        self.trail.retain(|(since, _)| age(*since, TRAIL_MS).is_some());
        self.trail.extend(puck.map(|puck| (now, puck)));

        table(frame, facing, confirmed.goals);
        let ring = |at: [f32; 2], radius: f64, width: f64, colour: &str, age: f64| {
            let [x, y] = facing.on_canvas(at);
            pen.set_global_alpha(1.0 - age);
            pen.begin_path();
            let _ = pen.arc(x, y, radius, 0.0, TAU);
            pen.set_stroke_style_str(colour);
            pen.set_line_width(width);
            pen.stroke();
        };
        // Nothing is drawn beyond the table's round corners.
        let _ = pen.set_global_composite_operation("source-atop");
        if let Some((age, scorer)) =
            self.goal.and_then(|(since, scorer)| Some((age(since, GOAL_MS)?, scorer)))
        {
            let mouth = [0.0, if scorer.0 == 0 { -HALF.y } else { HALF.y } as f32];
            [1.0, 0.6].into_iter().for_each(|reach| {
                ring(mouth, 14_000.0 * reach * age, 1400.0, frame.colour(scorer), age)
            });
        }
        if let Some((age, at)) = self.hit.and_then(|(since, at)| Some((age(since, HIT_MS)?, at))) {
            ring(at, f64::from(PUCK) + 900.0 * age, 160.0, "#f0801c", age);
        }
        for (&(since, from), &(_, to)) in self.trail.iter().zip(self.trail.iter().skip(1)) {
            let (fresh, [from, to]) = (
                1.0 - age(since, TRAIL_MS).unwrap_or(1.0),
                [from, to].map(|place| facing.on_canvas(place)),
            );
            pen.set_global_alpha(0.3 * fresh);
            pen.set_stroke_style_str(SUN);
            pen.set_line_width(2.0 * f64::from(PUCK) * fresh);
            pen.begin_path();
            pen.move_to(from[0], from[1]);
            pen.line_to(to[0], to[1]);
            pen.stroke();
        }
        pen.set_global_alpha(1.0);
        let piece = |at: [f32; 2], radius: i32, colour: &str| {
            frame.disc(facing.on_canvas(at), f64::from(radius + 35), INK);
            frame.disc(facing.on_canvas(at), f64::from(radius - 35), colour);
        };
        puck.inspect(|&puck| piece(puck, PUCK, SUN));
        for (seat, mallet) in (0..).map(Seat).zip(mallets) {
            piece(mallet, MALLET, frame.colour(seat));
            frame.mark(seat, facing.on_canvas(mallet), MALLET.into(), "#fff");
        }
        let _ = pen.set_global_composite_operation("source-over");
    }
}

fn table(frame: &Frame, facing: Facing, goals: [u8; 2]) -> Option<()> {
    let (pen, at) = (&frame.pen, |x: i32, y: i32| facing.on_canvas([x as f32, y as f32]));
    let line = |from: [f64; 2], to: [f64; 2], width: i32, colour: &str| {
        pen.begin_path();
        pen.move_to(from[0], from[1]);
        pen.line_to(to[0], to[1]);
        pen.set_stroke_style_str(colour);
        pen.set_line_width(width.into());
        pen.stroke();
    };
    let ([across, down], bend) = (
        facing.size().map(|length| length as i32 - RAIL - 2 * (CORNER + RAIL / 2)),
        CORNER + RAIL / 2,
    );
    let corner = format!("a{bend} {bend} 0 0 1 ");
    let edge = format!(
        "M{} {}h{across}{corner}{bend} {bend}v{down}{corner}-{bend} {bend}h-{across}{corner}-{bend} -{bend}v-{down}{corner}{bend} -{bend}",
        bend + RAIL / 2,
        RAIL / 2
    );
    let edge = Path2d::new_with_path_string(&edge).ok()?;
    pen.set_fill_style_str("#e4f3fb");
    pen.fill_with_path_2d(&edge);
    frame.disc(at(0, 0), 1435.0, "#8fbbd6");
    frame.disc(at(0, 0), 1365.0, "#e4f3fb");
    line(at(-HALF.x, 0), at(HALF.x, 0), 70, "#8fbbd6");
    pen.set_global_alpha(0.25);
    for (seat, side) in [(Seat(0), 1), (Seat(1), -1)] {
        frame.disc(at(0, side * HALF.y), GOAL.into(), frame.colour(seat));
        frame.text(
            &goals[seat.index()].to_string(),
            at(HALF.x - 1300, side * 1300),
            1900.0,
            frame.colour(seat),
        );
    }
    pen.set_global_alpha(1.0);
    pen.set_stroke_style_str("#8a5a2b");
    pen.set_line_width(RAIL.into());
    pen.stroke_with_path(&edge);
    for (seat, end) in [(Seat(0), HALF.y + RAIL / 2), (Seat(1), -HALF.y - RAIL / 2)] {
        line(at(-GOAL, end), at(GOAL, end), RAIL + 20, frame.colour(seat));
    }
    Some(())
}
