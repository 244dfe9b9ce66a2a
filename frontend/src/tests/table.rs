use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::games::stock::Connect4View;
use crate::games::{Catalogue, View};
use crate::screens::room::{Table, TableProps};
use crate::session::Action;
use serde_json::{Value, json};
use stringphone_shared::room::{Command, Connection};
use wasm_bindgen::JsCast;
use wasm_bindgen_test::wasm_bindgen_test;
use web_sys::{Element, HtmlElement, KeyboardEvent, KeyboardEventInit};
use yew::scheduler::flush;
use yew::{AppHandle, Callback, Renderer};

use super::recorder;

struct Mounted {
    root: Element,
    app: Option<AppHandle<Table>>,
    actions: Rc<RefCell<Vec<Action>>>,
}

/// Mounts Ana's view of Connect4. The first column is full and she is to move, unless `changes`
/// says otherwise.
async fn mount(changes: Value) -> Mounted {
    let mut room = json!({
        "room": "K7QFX2", "you": 1, "grace": 60, "draws": 0, "actions": ["resign"],
        "members": [
            {"id": 1, "name": "Ana", "present": true, "overdue": false, "wins": 0},
            {"id": 2, "name": "<i>Bo</i>", "present": true, "overdue": false, "wins": 0},
        ],
        "match": {
            "number": 1, "game": "connect4", "seats": 2, "players": [1, 2], "seat": 0,
            "status": "playing", "winners": [],
            "position": {
                "moves": ["1", "1", "1", "1", "1", "1"], "to_move": 0, "legal": ["2", "3", "4", "5", "6", "7"],
                "view": {"columns": [[0, 1, 0, 1, 0, 1], [], [], [], [], [], []], "line": []},
            },
        },
    });
    for (key, value) in changes.as_object().unwrap() {
        let has_key = |part: &&str| room.pointer(part).unwrap().get(key).is_some();
        let part = ["", "/match"].into_iter().find(has_key).unwrap_or("/match/position");
        room.pointer_mut(part).unwrap()[key] = value.clone();
    }
    let (act, actions) = recorder();
    let props = yew::props!(TableProps {
        catalogue: Catalogue::new(vec![View::turns::<Connect4View>()].leak(), None),
        room: Arc::new(serde_json::from_value(room).unwrap()),
        connection: Some(Connection::Online { round_trip: None }),
        chat: Vec::new(),
        pointers: Vec::new(),
        toast: None,
        act,
        start_over: Callback::noop(),
        go_home: Callback::noop(),
    });
    let document = web_sys::window().unwrap().document().unwrap();
    let root = document.create_element("div").unwrap();
    document.body().unwrap().append_child(&root).unwrap();
    let app = Some(Renderer::<Table>::with_root_and_props(root.clone(), props).render());
    flush().await;
    Mounted { root, app, actions }
}

impl Mounted {
    fn find(&self, selector: &str) -> Option<HtmlElement> {
        self.root.query_selector(selector).unwrap().map(JsCast::unchecked_into)
    }

    async fn click(&self, selector: &str) {
        self.find(selector).unwrap().click();
        flush().await;
    }

    async fn press(&self, key: &str) {
        let init = KeyboardEventInit::new();
        init.set_key(key);
        init.set_bubbles(true);
        self.root
            .dispatch_event(
                &KeyboardEvent::new_with_keyboard_event_init_dict("keydown", &init).unwrap(),
            )
            .unwrap();
        flush().await;
    }

    fn played(&self) -> Vec<Action> {
        self.actions
            .borrow()
            .iter()
            .filter(|action| matches!(action, Action::Do(_)))
            .cloned()
            .collect()
    }
}

impl Drop for Mounted {
    fn drop(&mut self) {
        self.app.take().unwrap().destroy();
        self.root.remove();
    }
}

#[wasm_bindgen_test]
async fn the_status_says_whose_turn_it_is_or_the_result() {
    for (changes, text) in [
        (json!({}), "Your turn"),
        (json!({"to_move": 1, "legal": []}), "Waiting for <i>Bo</i>"),
        (json!({"status": "over", "to_move": null, "winners": [0]}), "You won"),
        (
            json!({"status": "over", "to_move": null, "winners": [0], "seat": null, "you": 3}),
            "Ana won",
        ),
        (json!({"status": "over", "to_move": null}), "Draw"),
    ] {
        let table = mount(changes).await;
        assert_eq!(table.find("[role=status]").unwrap().text_content().unwrap(), text);
        assert!(table.find("[role=status] i, bdi i").is_none());
    }
}

#[wasm_bindgen_test]
async fn only_a_legal_column_is_played() {
    let table = mount(json!({})).await;
    table.click("[aria-label^='Column 1']").await;
    table.click("[aria-label='Column 6: empty']").await;
    assert_eq!(table.played(), [Action::Do(Command::Move { text: "6".into() })]);
}

#[wasm_bindgen_test]
async fn keys_move_the_arrow_within_the_board_and_fire() {
    let table = mount(json!({})).await;
    for key in ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "Enter"] {
        table.press(key).await;
    }
    let pointed = ["5", "6", "7", "6"].map(|at| Action::Point(at.into()));
    assert_eq!(
        *table.actions.borrow(),
        [&pointed[..], &[Action::Do(Command::Move { text: "6".into() })]].concat()
    );
}

#[wasm_bindgen_test]
async fn a_spectator_can_neither_point_nor_play() {
    let table = mount(json!({"seat": null, "legal": [], "actions": []})).await;
    table.press("ArrowLeft").await;
    table.click("[aria-label^='Column 2']").await;
    assert!(table.actions.borrow().is_empty() && table.find("[aria-label=Resign]").is_none());
}

#[wasm_bindgen_test]
async fn resigning_asks_first() {
    let table = mount(json!({})).await;
    table.click("[aria-label=Resign]").await;
    assert!(table.played().is_empty());
    table.click("dialog[open] .primary").await;
    assert_eq!(table.played(), [Action::Do(Command::Resign)]);
}
