//! An evening for eight phones and a shared screen. It leaves its screenshots in `target/screens`.

use stringphone_tests::{Phone, Relay, becomes};

const NAMES: [&str; 8] = ["Ana", "Bo", "Cy", "Dimitri", "Eve", "Farah", "Gus", "Hana"];

#[test]
fn eight_phones_play_three_games_while_one_reloads_and_one_leaves() {
    let relay = Relay::with(&["--grace", "10m"]);
    let tv = Phone::at(&(relay.url() + "?tv"));
    tv.resize(1280, 720);
    tv.says("The first to join");
    let link = tv.url().replace("?tv=", "?room=");
    let join = |name| {
        let phone = Phone::at(&(relay.url() + "healthz"));
        phone.eval(&format!("localStorage['stringphone.1.name'] = '{name}'"));
        phone.open(&link);
        tv.shows(name);
        phone
    };
    let mut phones = Vec::from(NAMES.map(join));
    let shoot = |name: &str, phone: &Phone| {
        tv.leave_screenshot(&format!("night-{name}-tv"));
        phone.leave_screenshot(&format!("night-{name}"));
    };
    let choose = |opener: &Phone, game: &str, option: &str| {
        opener.choose("Game and", game);
        tv.shows(&format!("Next: {game}"));
        opener.tap(option);
        opener.tap("Done");
    };
    choose(&phones[0], "Telephone", "Off");
    shoot("lobby", &phones[0]);
    phones[0].tap("Start");

    for step in 1..=8 {
        tv.shows(&format!("Step {step} of 8"));
        if step == 2 {
            phones[1].go("refresh");
        } else if step == 3 {
            phones.pop().unwrap().open("about:blank");
        }
        for (index, phone) in (0..).zip(&phones) {
            phone.says("Your turn");
            if phone.has("Your phrase") {
                if step == 1 {
                    phone.tap("Suggest")
                } else {
                    phone.fill("Your phrase", "A house on a hill")
                }
            } else {
                phone.swipe((100, 380), (190, 260 + 10 * index));
                phone.swipe((190, 260 + 10 * index), (290, 380));
            }
            if index == 3 && step <= 3 {
                shoot(&format!("step-{step}"), phone);
            }
            phone.tap("Done");
        }
        if step >= 3 {
            phones[2].tap("Go on now");
        }
    }
    phones[0].tap("Begin the reveal");
    tv.shows("Ana's chain");
    let mut is_shot = false;
    while !phones[0].status().contains("The end") {
        let before = phones[0].last_move();
        phones[0].eval("document.querySelector('.controls .primary').click()");
        becomes(|| phones[0].last_move() != before, true);
        if tv.count(".reveal .drawing path") > 0 && !std::mem::replace(&mut is_shot, true) {
            shoot("reveal", &phones[2]);
        }
    }

    choose(&phones[0], "Worm", "Fast");
    phones[0].tap("Start");
    phones[3].says("This is you");
    shoot("worm", &phones[3]);
    becomes(|| tv.count(".standings li"), 7);
    phones[4].tap("React: laugh");
    shoot("standings", &phones[4]);

    choose(&phones[0], "Liar's Dice", "On");
    phones[0].tap("Start");
    tv.says("Waiting for");
    let mover = || phones.iter().find(|phone| phone.status().contains("Your turn"));
    for call in ["Bid", "Liar"] {
        becomes(|| mover().is_some(), true);
        mover().unwrap().take_turn(call);
    }
    tv.shows("lost a die");
    tv.resize(3840, 2160);
    phones[1].resize(1280, 800);
    shoot("dice", &phones[1]);
    assert_eq!(
        phones
            .iter()
            .filter(|phone| phone.text_of("document.body.innerText").contains("You are in line"))
            .count(),
        1
    );
}
