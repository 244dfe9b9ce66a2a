use stringphone::prelude::*;

use crate::rules::{CAKE, GOAL, SIDE, SLICES, Tanks};

const INK: &str = "#2b2340";

pub struct TanksView;

impl CanvasView for TanksView {
    type Rules = Tanks;
    const ABOUT: About = About {
        blurb: "Keep the beetles off the cake, together.",
        rules: "Drive with the cross or the arrow keys, and hold Fire or Space. Stop 40 beetles before they eat five slices.
Friends can join at any time.",
        picture: include_str!("../assets/cake.svg"),
    };
    const SIZE: [u32; 2] = [SIDE as u32; 2];
    const BUTTONS: &'static [(Button, &'static str)] = &[(Button::A, "Fire")];
    const FIELD_ON_TV: bool = true;
    const PICTURES: &'static [&'static str] = &["beetle.svg"];

    fn draw(frame: &Frame, game: &Tanks, _own: Option<Seat>) {
        frame.picture("cloth.svg", CAKE, SIDE, 0.0);
        frame.picture("cake.svg", CAKE, 64.0, 0.0);
        frame.text(&SLICES.saturating_sub(game.bites).to_string(), CAKE, 22.0, INK);
        for beetle in &game.beetles {
            let place =
                |game: &Tanks| Some(game.beetles.iter().find(|same| same.id == beetle.id)?.at);
            let wiggle = 0.15 * (f64::from(game.tick + beetle.id) / 4.0).sin();
            frame.picture(
                "beetle.svg",
                frame.glide(place).unwrap_or(beetle.at),
                32.0,
                beetle.angle + wiggle,
            );
        }
        for (seat, shell) in &game.shells {
            frame.disc(shell.at, 4.5, frame.colour(*seat));
        }
        for (seat, tank) in (0..).map(Seat).zip(&game.tanks).filter(|(_, tank)| tank.is_present) {
            let at = frame
                .glide(|game: &Tanks| Some(game.tanks[seat.index()].body.at))
                .unwrap_or(tank.body.at);
            frame.picture("tank.svg", at, 48.0, tank.body.angle);
            frame.disc(at, 10.5, frame.colour(seat));
            frame.mark(seat, at, 14.0, "#fff");
        }
        frame.text(
            &format!("{} to go", GOAL.saturating_sub(game.hits())),
            [SIDE / 2.0, 20.0],
            20.0,
            INK,
        );

        frame.sound("shot.wav", game.shots);
        frame.sound("hit.wav", game.hits());
        frame.sound("bite.wav", game.bites);
    }
}
