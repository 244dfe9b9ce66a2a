//! One frame of a [`Canvas`](super::Canvas), and what is drawn and heard in it.

use std::cell::RefCell;
use std::f64::consts::TAU;
use std::rc::Rc;

use stringphone_shared::Time;
use stringphone_shared::games::Seat;
use stringphone_shared::room::Live;
use web_sys::{CanvasRenderingContext2d, Path2d};

use crate::browser::{document, window};

/// A pen and the round. The origin is at the top left, and lengths are in the game's own units.
pub struct Frame {
    /// The browser's own pen, for whatever the methods here do not draw.
    pub pen: CanvasRenderingContext2d,
    /// The round, as confirmed and as predicted.
    pub live: Live,
    /// The time for which to draw it.
    pub now: Time,
    pub(super) memory: Rc<Memory>,
}

/// What a canvas keeps from frame to frame.
pub(super) struct Memory {
    /// Each seat's colour and shape. They come from the page's sprites, so they match the badges.
    seats: Vec<(String, Path2d)>,
    highest: RefCell<Vec<(&'static str, u32)>>,
}

impl Memory {
    pub fn new() -> Self {
        let look = |seat: u8| {
            let sprite = document().get_element_by_id(&format!("mark-{seat}"))?;
            let colour =
                window().get_computed_style(&sprite).ok()??.get_property_value("--seat").ok()?;
            Some((colour, Path2d::new_with_path_string(&sprite.get_attribute("d")?).ok()?))
        };
        Self { seats: (0..).map_while(look).collect(), highest: RefCell::default() }
    }
}

impl Frame {
    /// A seat's colour, as CSS writes it.
    pub fn colour(&self, seat: Seat) -> &str {
        &self.look(seat).0
    }

    /// A seat's shape, around the origin and 48 units across.
    pub fn shape(&self, seat: Seat) -> Path2d {
        self.look(seat).1.clone()
    }

    fn look(&self, seat: Seat) -> &(String, Path2d) {
        &self.memory.seats[seat.index() % self.memory.seats.len()]
    }

    /// Fills a circle.
    pub fn disc(&self, [x, y]: [f64; 2], radius: f64, colour: &str) {
        self.pen.begin_path();
        let _ = self.pen.arc(x, y, radius, 0.0, TAU);
        self.pen.set_fill_style_str(colour);
        self.pen.fill();
    }

    /// Draws a seat's shape, so many units across.
    pub fn mark(&self, seat: Seat, [x, y]: [f64; 2], size: f64, colour: &str) {
        self.pen.save();
        let _ = self.pen.transform(size / 48.0, 0.0, 0.0, size / 48.0, x, y);
        self.pen.set_fill_style_str(colour);
        self.pen.fill_with_path_2d(&self.look(seat).1);
        self.pen.restore();
    }

    /// Writes a line around its middle, in letters so many units high.
    pub fn text(&self, text: &str, [x, y]: [f64; 2], height: f64, colour: &str) {
        self.pen.save();
        // Browsers set limits to a font's own size.
        let _ = self.pen.transform(height / 100.0, 0.0, 0.0, height / 100.0, x, y);
        self.pen.set_font("900 100px ui-rounded, system-ui, sans-serif");
        self.pen.set_text_align("center");
        self.pen.set_fill_style_str(colour);
        let _ = self.pen.fill_text(text, 0.0, 35.0);
        self.pen.restore();
    }

    /// Says whether a count, such as that of the shots fired, is higher than in any frame before. A rollback
    /// that takes the count down and up again does not make this true twice, so start sounds and effects by it.
    pub fn has_risen(&self, name: &'static str, count: u32) -> bool {
        let mut highest = self.memory.highest.borrow_mut();
        match highest.iter_mut().find(|known| known.0 == name) {
            Some((_, before)) => count > std::mem::replace(before, count.max(*before)),
            None => {
                highest.push((name, count));
                false
            }
        }
    }
}
