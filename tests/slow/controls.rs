//! Presses every control in every state of the page, and in every sheet that opens from there.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use serde_json::json;
use stringphone_tests::states::{self, STATES, State};
use stringphone_tests::{Phone, Relay, becomes};

/// Gives the open sheet's title, and the controls that invite a tap. One square stands for its board.
const CONTROLS: &str = "(sheet => [sheet?.ariaLabel ?? '', [...(sheet ?? document).querySelectorAll('button, summary')]
    .filter(each => each.checkVisibility({visibilityProperty: true}) && each.ariaDisabled != 'true' && each.ariaPressed != 'true' && each.ariaCurrent != 'true')
    .filter(each => !each.matches('.bubble, .parcel, .trip, .lab .choices .primary, .controller button'))
    .filter(each => !each.closest('.squares, .columns') || each == each.parentNode.querySelector('[aria-disabled=false]'))
    .map(each => (each.ariaLabel ?? each.innerText).trim().split(/[:\\n]/)[0])])(document.querySelector('dialog[open]'))";

/// All that can be seen, less what changes by itself.
const LOOK: &str = "(copy => {
    copy.querySelectorAll('[role=timer], [aria-live=off], .signal, .string, time, .bubble, .trips, .plots, .wire, pre, .treats, .worm p').forEach(each => each.remove());
    copy.querySelector('.tapped')?.classList.remove('tapped');
    return location.pathname + location.search + copy.innerHTML;
})(document.body.cloneNode(true))";

/// How long a control gets to show its effect.
const LONGEST_WAIT: Duration = Duration::from_secs(8);

#[test]
fn every_control_does_something_that_can_be_seen() {
    let (relay, phone) = (states::relay(), Phone::blank());
    let mut walk = Walk { relay, phone, pressed: BTreeSet::new(), dead: Vec::new() };
    for (name, state) in STATES {
        walk.press_all(name, state, &[]);
    }
    println!("{} controls", walk.pressed.len());
    assert!(walk.dead.is_empty() && walk.pressed.len() > 100, "{:#?}", walk.dead);
}

struct Walk {
    relay: Relay,
    phone: Phone,
    /// A control that many states share is pressed once online, and once on this device.
    pressed: BTreeSet<(bool, String, String)>,
    dead: Vec<String>,
}

impl Walk {
    fn press_all(&mut self, name: &str, state: State, path: &[String]) {
        let reach = |walk: &Self| {
            let friends = state(&walk.relay, &walk.phone);
            for control in path {
                let sheet = || walk.phone.eval(CONTROLS)[0].take();
                let before = sheet();
                walk.phone.tap(control);
                becomes(|| ![json!(""), before.clone()].contains(&sheet()), true);
            }
            friends
        };
        let mut friends = Some(reach(self));
        let (sheet, controls): (String, Vec<String>) =
            serde_json::from_value(self.phone.eval(CONTROLS)).unwrap();
        let is_online = self.phone.count(".online") > 0;
        for control in controls {
            if !self.pressed.insert((is_online, sheet.clone(), control.clone())) {
                continue;
            }
            let _friends = friends.take().unwrap_or_else(|| reach(self));
            let path = [path, std::slice::from_ref(&control)].concat();
            if !self.has_effect(&control) {
                self.dead.push(format!("{name}: {}", path.join(" > ")));
            } else if path.len() < 3
                && ![json!(""), json!(sheet)].contains(&self.phone.eval(CONTROLS)[0])
            {
                self.press_all(name, state, &path);
            }
        }
    }

    fn has_effect(&self, control: &str) -> bool {
        let phone = &self.phone;
        // A reload and a download leave the page as it was.
        phone.eval("window.isUntouched = true");
        phone.eval("(make => URL.createObjectURL = blob => (window.isUntouched = false, make(blob)))(URL.createObjectURL)");
        phone.eval("HTMLAnchorElement.prototype.click = () => window.isUntouched = false");
        let look = || (phone.eval(LOOK), phone.eval("window.isUntouched"));
        let before = look();
        phone.tap(control);
        let start = Instant::now();
        while look() == before {
            if start.elapsed() > LONGEST_WAIT {
                return false;
            }
        }
        true
    }
}
