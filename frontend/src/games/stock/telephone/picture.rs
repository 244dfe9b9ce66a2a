//! Shows a drawing, and saves a whole chain as a picture.

use stringphone_shared::games::stock::telephone::{COLOURS, Drawing, SIDE, Step, Stroke, WIDTHS};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, Path2d};
use yew::prelude::*;

use crate::parts::document;
use crate::parts::share_picture;

const MARGIN: f64 = 24.0;
const LINE: f64 = 38.0;
/// A phrase is broken into lines of at most so many characters.
const LINE_LENGTH: usize = 30;

/// A single point becomes a line of no length, which is drawn as a dot.
pub fn outline(stroke: &Stroke) -> String {
    let points: String = stroke.points.iter().map(|(x, y)| format!("{x} {y} ")).collect();
    format!("M{points}h0")
}

pub fn path(stroke: &Stroke) -> Html {
    html! { <path d={outline(stroke)} stroke={COLOURS[usize::from(stroke.colour)]} stroke-width={WIDTHS[usize::from(stroke.width)].to_string()} /> }
}

pub fn picture(drawing: &str) -> Html {
    let Drawing(strokes) = drawing.parse().unwrap_or_default();
    html! { <svg class="drawing" role="img" aria-label="A drawing" viewBox={format!("0 0 {SIDE} {SIDE}")}>{ for strokes.iter().map(path) }</svg> }
}

/// The steps stand one below another, each under its author's name.
pub fn save(steps: &[Step], names: &[String]) -> Option<()> {
    let side = f64::from(SIDE);
    let height = |step: &Step| {
        LINE + MARGIN + if step.is_drawing { side } else { LINE * wrap(&step.text).len() as f64 }
    };
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width((side + 2.0 * MARGIN) as u32);
    canvas.set_height((MARGIN + steps.iter().map(height).sum::<f64>()) as u32);
    let pen: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    pen.set_fill_style_str("#f8eedb");
    pen.fill_rect(0.0, 0.0, canvas.width().into(), canvas.height().into());
    pen.set_line_cap("round");
    pen.set_line_join("round");
    pen.translate(MARGIN, MARGIN).ok()?;
    let write = |text: &str, font, colour, line: f64| {
        pen.set_font(font);
        pen.set_fill_style_str(colour);
        pen.fill_text_with_max_width(text, 0.0, LINE * line + 26.0, side).ok()
    };
    for (step, name) in steps.iter().zip(names) {
        write(name, "700 22px system-ui, sans-serif", "#675d78", 0.0)?;
        if step.is_drawing {
            paint(&pen, &step.text.parse().ok()?)?;
        } else {
            (1..).zip(wrap(&step.text)).try_for_each(|(line, text)| {
                write(&text, "800 30px system-ui, sans-serif", COLOURS[0], f64::from(line))
            })?;
        }
        pen.translate(0.0, height(step)).ok()?;
    }
    share_picture(&canvas, "telephone.png")
}

fn paint(pen: &CanvasRenderingContext2d, Drawing(strokes): &Drawing) -> Option<()> {
    pen.save();
    pen.translate(0.0, LINE).ok()?;
    pen.begin_path();
    pen.rect(0.0, 0.0, SIDE.into(), SIDE.into());
    pen.set_fill_style_str("#fff");
    pen.fill();
    pen.clip();
    for stroke in strokes {
        pen.set_stroke_style_str(COLOURS[usize::from(stroke.colour)]);
        pen.set_line_width(WIDTHS[usize::from(stroke.width)].into());
        pen.stroke_with_path(
            &Path2d::new_with_path_string(&format!("{}l.1 0", outline(stroke))).ok()?,
        );
    }
    pen.restore();
    Some(())
}

/// Breaks at spaces. A script that has none is broken where the line is full.
fn wrap(phrase: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in phrase.split_inclusive(' ') {
        for piece in word.chars().collect::<Vec<_>>().chunks(LINE_LENGTH) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.len() <= LINE_LENGTH)
            {
                Some(line) => line.extend(piece),
                None => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}
