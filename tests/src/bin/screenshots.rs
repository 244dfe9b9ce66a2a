//! Draws every screen at each size into `target/screens`, and the manual's into `docs/img`.
//! With scenes as arguments, only those. With `--webkit`, in that engine.

use std::fs;

use stringphone_tests::{Phone, in_repository, states, tour};

const PUBLISHED: [(&str, &str); 6] = [
    ("tv", "desktop"),
    ("home", "phone"),
    ("telephone", "phone"),
    ("chess", "phone"),
    ("worm", "phone"),
    ("lab", "desktop"),
];

fn main() {
    fs::create_dir_all(in_repository("target/screens")).unwrap();
    let mut wanted: Vec<_> = std::env::args().skip(1).collect();
    let in_webkit = wanted.extract_if(.., |word| word == "--webkit").count() > 0;
    let is_wanted = |scene| wanted.is_empty() || wanted.iter().any(|each| each == scene);
    for (_, scene) in tour::SCENES.into_iter().filter(|(name, _)| is_wanted(*name)) {
        let phone = if in_webkit { Phone::webkit() } else { Phone::blank() };
        scene(&tour::relay(), &phone, &|name| {
            shoot(&phone, &format!("{}{name}", if in_webkit { "webkit-" } else { "" }))
        });
    }
    let (relay, phone) = (states::relay(), Phone::blank());
    for (name, state) in states::STATES.into_iter().filter(|_| is_wanted("states") && !in_webkit) {
        let _friends = state(&relay, &phone);
        shoot(&phone, &format!("state-{name}"));
    }
    if is_wanted("icons") && !in_webkit {
        icons();
    }
}

fn shoot(phone: &Phone, name: &str) {
    for (size, width, height, scheme) in tour::SIZES {
        phone.set_screen(width, height, scheme);
        phone.settle();
        let path = in_repository(&format!("target/screens/{name}-{size}.png"));
        phone.screenshot(&path);
        if PUBLISHED.contains(&(name, size)) {
            fs::copy(path, in_repository(&format!("docs/img/{name}.png"))).unwrap();
        }
    }
}

/// Home screens and chat apps take no SVG, so these are drawn from the page's own art.
fn icons() {
    let (relay, phone) = (tour::relay(), Phone::blank());
    phone.open(&relay.url());
    phone.shows("Got a code");
    let pictures = phone.text_of(
        "[...document.querySelectorAll('.game > svg')].map(svg => svg.outerHTML).join('')",
    );
    let draw = |name: &str, width, height, html: &str| {
        phone.set_screen(width, height, "light");
        phone.eval(&format!("app.innerHTML = {html:?}"));
        phone.settle();
        phone.screenshot(&in_repository(&format!("frontend/install/{name}.png")));
    };
    draw("card", 1200, 630, &CARD.replace("PICTURES", &pictures));
    draw("icon-512", 512, 512, ICON);
    draw("icon-192", 192, 192, ICON);
}

const CARD: &str = "<div style='display: grid; place-content: center; justify-items: center; gap: 14px; height: 100vh'>
    <svg viewBox='0 0 320 110' width=640><use href='#logo'/></svg><h1 style='font-size: 96px'>Stringphone</h1>
    <div style='display: grid; grid: auto / repeat(8, 110px); gap: 28px; margin-top: 30px'>PICTURES</div></div>";

/// A launcher may cut all but a circle of four fifths.
const ICON: &str =
    "<svg viewBox='0 0 200 200' style='position: fixed; inset: 0; background: #f9bd2f'>
    <path d='M112 74c58 4 46 30-12 26s-70 22-12 26' fill=none stroke=#2b2340 stroke-width=4 />
    <use href='#can' class=seat-0 transform='translate(46 38) rotate(8)'/>
    <use href='#can' class=seat-1 transform='translate(154 162) rotate(188)'/></svg>";
