//! Every screen, for those who cannot see it or who have large thumbs.

use std::cell::RefCell;

use stringphone_tests::{Phone, in_repository, tour};

const FAULTS: &str = "axe.run({resultTypes: ['violations']}).then(({violations}) => violations
    .filter(fault => ['serious', 'critical'].includes(fault.impact))
    .flatMap(fault => fault.nodes.map(node => `${fault.id}: ${node.html.slice(0, 120)} ${node.failureSummary}`)))";

/// A board's squares are as large as the screen allows, and so are the lab's datagrams. The move list scrolls sideways.
const MISFITS: &str = "[...(document.querySelector('dialog[open]') ?? document).querySelectorAll('button, input, summary, a')]
    .filter(each => each.checkVisibility() && !each.closest('.stage, .trip, .parcel'))
    .map(each => [each, (each.closest('label') ?? each).getBoundingClientRect()])
    .filter(([each, box]) => Math.min(box.width, box.height) < 43.5 || (!each.closest('.move-list') && (box.left < 0 || box.right > innerWidth + 1)))
    .map(([each, box]) => `${Math.round(box.width)}x${Math.round(box.height)} at ${Math.round(box.left)}: ${each.outerHTML.slice(0, 100)}`)";

#[test]
fn no_screen_has_a_serious_fault_or_a_small_target() {
    let axe =
        std::fs::read_to_string(in_repository("tests/node_modules/axe-core/axe.min.js")).unwrap();
    let found = RefCell::new(Vec::new());
    for (_, scene) in tour::SCENES {
        let phone = Phone::blank();
        phone.prepare_pages(&axe);
        scene(&tour::relay(), &phone, &|name| {
            for (width, height, scheme) in [(320, 568, "dark"), (390, 844, "light")] {
                phone.set_screen(width, height, scheme);
                phone.eval("document.getAnimations().forEach(each => each.effect.getTiming().iterations < Infinity ? each.finish() : each.cancel())");
                for check in [MISFITS, FAULTS] {
                    let faults: Vec<String> = serde_json::from_value(phone.eval(check)).unwrap();
                    found.borrow_mut().extend(
                        faults.iter().map(|fault| format!("{name}, {width} {scheme}: {fault}")),
                    );
                }
            }
        });
    }
    assert!(found.borrow().is_empty(), "{}", found.borrow().join("\n"));
}
