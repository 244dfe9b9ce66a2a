//! Draws the field, gliding between ticks. The unit is one cell, and whole coordinates are
//! the centres of cells.

use std::f64::consts::TAU;

use js_sys::Math;
use stringphone_shared::games::stock::worm::{COUNTDOWN, Cell, Field, Worm};
use stringphone_shared::games::{Seat, TickGame};
use web_sys::{CanvasRenderingContext2d, Path2d};

use crate::parts::Frame;

const INK: &str = "#1d1a2b";
/// A correction shrinks to a third in this time.
const EASE_MS: f64 = 70.0;
/// A correction bends this many cells behind the head.
const NECK: f64 = 5.0;
const FADE_MS: f64 = 1200.0;

type Point = (f64, f64);

/// Holds how one seat's worm looks, and what is remembered of it from the last frame.
struct Look {
    colour: String,
    mark: Path2d,
    head: Option<Point>,
    correction: Point,
    out_since: Option<f64>,
}

pub struct Painter {
    pen: CanvasRenderingContext2d,
    looks: Vec<Look>,
    /// A cell is this many pixels across.
    scale: f64,
    now: f64,
}

impl Painter {
    pub fn new(frame: &Frame) -> Self {
        let look = |seat| Look {
            colour: frame.colour(seat).into(),
            mark: frame.shape(seat),
            head: None,
            correction: (0.0, 0.0),
            out_since: None,
        };
        Self {
            pen: frame.pen.clone(),
            looks: (0..*Field::SEATS.end()).map(Seat).map(look).collect(),
            scale: 1.0,
            now: 0.0,
        }
    }

    pub fn paint(&mut self, Frame { live, now, .. }: &Frame, own: Option<Seat>) -> Option<()> {
        let now = *now;
        let [confirmed, before, shown] =
            [&live.confirmed, &live.before, &live.shown].map(|tick| tick.state::<Field>());
        let (confirmed, before, shown) = (confirmed?, before?, shown?);
        let elapsed =
            now.as_millis() as f64 - std::mem::replace(&mut self.now, now.as_millis() as f64);
        let progress = f64::from(live.progress(now));
        self.scale = f64::from(self.pen.canvas()?.width()) / f64::from(shown.size.0);
        self.place((0.0, 0.0), (1.0, 0.0));
        // A treat stays until the head that eats it has arrived.
        self.treats(&before.treats);

        for (index, (worm, earlier)) in
            shown.worms.iter().zip(&before.worms).enumerate().take(self.looks.len())
        {
            let mut spine = spine(earlier, worm, progress);
            let look = &mut self.looks[index];
            look.ease(&mut spine, elapsed);
            let is_out = confirmed.worms.get(index)?.died.is_some();
            look.out_since = is_out.then(|| look.out_since.unwrap_or(self.now));
            self.worm(index, &spine, shown);
        }
        self.pen.set_global_alpha(1.0);
        if shown.tick < COUNTDOWN {
            self.countdown(shown, progress, own.and_then(|seat| shown.worms.get(seat.index())));
        }
        Some(())
    }

    fn treats(&self, cells: &[Cell]) {
        let moved = |right, down| {
            cells
                .iter()
                .map(|&cell| (centre(cell).0 + right, centre(cell).1 + down))
                .collect::<Vec<_>>()
        };
        let size = 0.4 + 0.04 * Math::sin(self.now / 160.0);
        self.discs(&moved(0.0, 0.04), size + 0.09, INK);
        self.discs(&moved(0.0, 0.04), size, "#f9bd2f");
        self.discs(&moved(-0.13, -0.09), 0.1, "#fff6d8");
        self.discs(&moved(0.16, -0.44), 0.17, "#2f9e57");
    }

    fn worm(&self, index: usize, spine: &[Point], field: &Field) {
        let (look, pen) = (&self.looks[index], &self.pen);
        let [head, _, ..] = *spine else { return };
        let fade = look.out_since.map_or(0.0, |since| (self.now - since) / FADE_MS);
        pen.set_global_alpha((1.0 - fade).max(0.14));
        for stretch in spine.chunk_by(|&one, &other| !is_across_edge(one, other)) {
            // Each call into the canvas costs, so a straight run is one line.
            let bends = stretch.windows(3).filter(|run| !is_straight(run)).map(|run| run[1]);
            let outline: Vec<_> =
                [stretch[0]].into_iter().chain(bends).chain(stretch.last().copied()).collect();
            self.stroke(&outline, 1.0, INK);
            self.ink(0.8, &look.colour);
        }
        pen.set_fill_style_str("#fff");
        // Marks thin out toward the tail, so that a long worm costs little more than a short one.
        for along in
            (1..).map(|count| count * (count + 7) / 4).take_while(|&along| along < spine.len())
        {
            self.place(spine[along], (0.0105, 0.0));
            pen.fill_with_path_2d(&look.mark);
        }
        let neck = spine[1];
        let (ahead, behind) = if is_across_edge(head, neck) { (neck, head) } else { (head, neck) };
        let facing = Math::atan2(ahead.1 - behind.1, ahead.0 - behind.0);
        let is_near = |&treat: &Cell| {
            (centre(treat).0 - head.0).abs() + (centre(treat).1 - head.1).abs() < 3.5
        };
        self.place(head, (Math::cos(facing), Math::sin(facing)));
        self.face(index, field.treats.iter().any(is_near));
        self.place((0.0, 0.0), (1.0, 0.0));
    }

    /// Draws a face at the origin, looking right.
    fn face(&self, index: usize, hungry: bool) {
        let look = &self.looks[index];
        self.discs(&[(0.0, 0.0)], 0.66, INK);
        self.discs(&[(0.0, 0.0)], 0.56, &look.colour);
        if hungry && look.out_since.is_none() {
            self.discs(&[(0.4, 0.0)], 0.27, INK);
            self.discs(&[(0.5, 0.0)], 0.14, "#ff9fb2");
        }
        let blinking = (self.now as u32 + 700 * index as u32) % 3400 < 120;
        let eyes = |ahead: f64, apart: f64| [(ahead, -apart), (ahead, apart)];
        self.discs(&eyes(0.02, 0.3), 0.29, if blinking { &look.colour } else { "#fff" });
        if look.out_since.is_none() && !blinking {
            return self.discs(&eyes(0.12, 0.27), 0.15, INK);
        }
        for (x, y) in eyes(0.04, 0.3) {
            let slant = if look.out_since.is_some() { 0.12 } else { 0.0 };
            self.stroke(&[(x - slant, y - 0.13), (x + slant, y + 0.13)], 0.1, INK);
            self.stroke(&[(x + slant, y - 0.13), (x - slant, y + 0.13)], 0.1, INK);
        }
    }

    fn countdown(&self, field: &Field, progress: f64, own: Option<&Worm>) {
        let (width, height) = centre(field.size);
        let second = (f64::from(field.tick % 10) + progress) / 10.0;
        let number = (COUNTDOWN - field.tick).div_ceil(10).to_string();
        self.label(&number, (width / 2.0 - 0.5, height / 2.0 - 0.5), 9.0 - 2.0 * second);
        let Some((x, y)) = own.and_then(|worm| worm.body.front()).copied().map(centre) else {
            return;
        };
        self.pen.begin_path();
        let _ = self.pen.arc(x, y, 1.3 + 0.5 * Math::sin(second * TAU).abs(), 0.0, TAU);
        self.ink(0.4, INK);
        self.ink(0.22, "#fff");
        self.label(
            "You",
            (x.max(1.8).min(width - 2.8), y + if y < height / 2.0 { 3.0 } else { -3.0 }),
            2.0,
        );
    }

    fn label(&self, text: &str, at: Point, size: f64) {
        let pen = &self.pen;
        // Browsers draw tiny fonts badly, however much they are then scaled.
        self.place(at, (size / 100.0, 0.0));
        pen.set_font("900 100px ui-rounded, Roboto, system-ui, sans-serif");
        pen.set_text_align("center");
        pen.set_text_baseline("middle");
        pen.set_line_width(16.0);
        pen.set_stroke_style_str(INK);
        pen.set_fill_style_str("#fff");
        let _ = (pen.stroke_text(text, 0.0, 0.0), pen.fill_text(text, 0.0, 0.0));
        self.place((0.0, 0.0), (1.0, 0.0));
    }

    /// Moves the origin, and lays the x axis along `unit`.
    fn place(&self, (x, y): Point, unit: Point) {
        let (along, aside) = (unit.0 * self.scale, unit.1 * self.scale);
        let _ = self.pen.set_transform(
            along,
            aside,
            -aside,
            along,
            (x + 0.5) * self.scale,
            (y + 0.5) * self.scale,
        );
    }

    fn discs(&self, centres: &[Point], radius: f64, colour: &str) {
        self.pen.begin_path();
        for &(x, y) in centres {
            self.pen.move_to(x + radius, y);
            let _ = self.pen.arc(x, y, radius, 0.0, TAU);
        }
        self.pen.set_fill_style_str(colour);
        self.pen.fill();
    }

    fn stroke(&self, points: &[Point], width: f64, colour: &str) {
        self.pen.begin_path();
        points.iter().for_each(|&(x, y)| self.pen.line_to(x, y));
        self.ink(width, colour);
    }

    fn ink(&self, width: f64, colour: &str) {
        self.pen.set_line_width(width);
        self.pen.set_stroke_style_str(colour);
        self.pen.stroke();
    }
}

impl Look {
    /// Spreads a jump of the head, which a rollback causes, over the next few frames.
    fn ease(&mut self, spine: &mut [Point], elapsed: f64) {
        let Some(&head) = spine.first() else { return };
        let left = Math::exp(-elapsed / EASE_MS);
        let (across, down) =
            self.head.replace(head).map_or((0.0, 0.0), |last| (last.0 - head.0, last.1 - head.1));
        let jumped = (elapsed / 100.0 + 0.3..6.0).contains(&(across.abs() + down.abs()));
        let (x, y) = if jumped {
            (self.correction.0 + across, self.correction.1 + down)
        } else {
            self.correction
        };
        self.correction = (x * left, y * left);
        for (along, point) in spine.iter_mut().enumerate() {
            let share = (1.0 - along as f64 / NECK).max(0.0);
            *point = (point.0 + self.correction.0 * share, point.1 + self.correction.1 * share);
        }
    }
}

/// With walls off, neighbours in a worm may lie on opposite sides of the field.
fn is_across_edge(one: Point, other: Point) -> bool {
    (one.0 - other.0).abs() + (one.1 - other.1).abs() > 12.0
}

fn is_straight(run: &[Point]) -> bool {
    run.iter().all(|point| point.0 == run[0].0) || run.iter().all(|point| point.1 == run[0].1)
}

fn centre((x, y): Cell) -> Point {
    (x.into(), y.into())
}

/// Places each segment between its last cell and its next. New segments wait at the tail.
fn spine(before: &Worm, after: &Worm, progress: f64) -> Vec<Point> {
    let glide = |(along, &to): (usize, &Cell)| {
        let (from, to) = (centre(before.body.get(along).copied().unwrap_or(to)), centre(to));
        let from = if is_across_edge(from, to) { to } else { from };
        (from.0 + (to.0 - from.0) * progress, from.1 + (to.1 - from.1) * progress)
    };
    after.body.iter().enumerate().map(glide).collect()
}
