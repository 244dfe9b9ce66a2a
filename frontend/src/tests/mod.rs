//! The components and the WebSocket layer, in a real browser. `tests/e2e/page_parts.rs` runs these.

mod socket;
mod table;

use std::cell::RefCell;
use std::rc::Rc;

use gloo_timers::future::TimeoutFuture;
use yew::Callback;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// Makes a callback, and a list of all that it is given.
fn recorder<T: 'static>() -> (Callback<T>, Rc<RefCell<Vec<T>>>) {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let sink = heard.clone();
    (Callback::from(move |item| sink.borrow_mut().push(item)), heard)
}

async fn until(mut done: impl FnMut() -> bool) {
    for _ in 0..2000 {
        if done() {
            return;
        }
        TimeoutFuture::new(10).await;
    }
    panic!("it never happened");
}

#[wasm_bindgen_test::wasm_bindgen_test]
fn a_recorded_round_gives_the_same_checksums_as_natively() {
    let record = include_str!("../../../shared/tests/data/worm-round.txt");
    assert!(record.lines().count() > 100);
    assert_eq!(
        stringphone_shared::kit::check_record::<stringphone_shared::games::stock::worm::Field>(
            record
        ),
        Ok(())
    );
}
