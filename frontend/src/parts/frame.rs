//! One frame of a [`Canvas`](super::Canvas), and what is drawn and heard in it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::f64::consts::TAU;
use std::rc::Rc;

use stringphone_shared::Time;
use stringphone_shared::games::{Seat, TickGame};
use stringphone_shared::room::Live;
use web_sys::{CanvasRenderingContext2d, HtmlImageElement, Path2d};

use crate::browser::sound::Sound;
use crate::browser::url::asset;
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
    pictures: RefCell<HashMap<&'static str, Option<HtmlImageElement>>>,
    sounds: RefCell<HashMap<&'static str, Sound>>,
}

impl Memory {
    pub fn new() -> Self {
        let look = |seat: u8| {
            let sprite = document().get_element_by_id(&format!("mark-{seat}"))?;
            let colour =
                window().get_computed_style(&sprite).ok()??.get_property_value("--seat").ok()?;
            Some((colour, Path2d::new_with_path_string(&sprite.get_attribute("d")?).ok()?))
        };
        Self {
            seats: (0..).map_while(look).collect(),
            highest: RefCell::default(),
            pictures: RefCell::default(),
            sounds: RefCell::default(),
        }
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

    /// Where to draw a thing now, between ticks and with corrections smoothed. `place` finds it in a state.
    pub fn glide<G: TickGame>(&self, place: impl Fn(&G) -> Option<[f64; 2]>) -> Option<[f64; 2]> {
        Some(
            self.live
                .glide(self.now, |game| Some(place(game)?.map(|length| length as f32)))?
                .map(f64::from),
        )
    }

    /// Draws a picture from the site's `assets` folder around its middle, so many units wide, and turned clockwise by an
    /// angle in radians. It is fetched when it is first drawn, and is missing until it has come.
    pub fn picture(&self, file: &'static str, [x, y]: [f64; 2], width: f64, angle: f64) {
        let Some(picture) =
            self.fetch_picture(file).filter(|picture| picture.complete() && picture.width() > 0)
        else {
            return;
        };
        let height = width * f64::from(picture.height()) / f64::from(picture.width());
        self.pen.save();
        let _ = self.pen.translate(x, y).and(self.pen.rotate(angle));
        let _ = self.pen.draw_image_with_html_image_element_and_dw_and_dh(
            &picture,
            -width / 2.0,
            -height / 2.0,
            width,
            height,
        );
        self.pen.restore();
    }

    /// Gives a picture for the [`pen`](Self::pen), such as a sheet of sprites. The first call starts to fetch it.
    pub fn fetch_picture(&self, file: &'static str) -> Option<HtmlImageElement> {
        let fetch =
            || HtmlImageElement::new().ok().inspect(|picture| picture.set_src(&asset(file)));
        self.memory.pictures.borrow_mut().entry(file).or_insert_with(fetch).clone()
    }

    /// Plays a sound from the site's `assets` folder whenever a count [has risen](Self::has_risen). Call it in every frame.
    pub fn sound(&self, file: &'static str, count: u32) {
        let sound = self
            .memory
            .sounds
            .borrow_mut()
            .entry(file)
            .or_insert_with(|| Sound::load(file))
            .clone();
        if self.has_risen(file, count) {
            sound.play();
        }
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
