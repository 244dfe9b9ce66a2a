//! A phone-sized browser, used as a person would: by what things are called.

use std::path::Path;

use base64::prelude::*;
use serde_json::{Value, json};

use crate::driver::Driver;
use crate::{becomes, eventually, in_repository};

/// Finds the visible control whose name starts with the argument, in the open dialog if there is one.
/// With a second argument, the control must be ready for a tap.
const FIND: &str = "
    const name = each => each.getAttribute('aria-label') ?? each.labels?.[0]?.innerText ?? each.innerText;
    const controls = (document.querySelector('dialog[open]') ?? document).querySelectorAll('button, input, textarea, a, summary');
    const found = [...controls].find(each => each.getClientRects().length && name(each).trim().startsWith(arguments[0]));
    return found && arguments[1] && getComputedStyle(found).pointerEvents == 'none' ? null : found;";

pub struct Phone {
    driver: Driver,
    is_webkit: bool,
}

impl Phone {
    pub fn blank() -> Self {
        Self { driver: Driver::chromium(), is_webkit: false }
    }

    /// The engine of every iPhone.
    pub fn webkit() -> Self {
        Self { driver: Driver::webkit(), is_webkit: true }
    }

    pub fn firefox() -> Self {
        Self { driver: Driver::firefox(), is_webkit: false }
    }

    /// Stops the page's timers and handlers, as a locked phone does, or lets them go on.
    pub fn set_frozen(&self, frozen: bool) {
        self.devtools(
            "Page.setWebLifecycleState",
            json!({"state": if frozen { "frozen" } else { "active" }}),
        );
        // Freezing also hides the page, and this shows it again.
        self.devtools("Emulation.setFocusEmulationEnabled", json!({"enabled": !frozen}));
    }

    pub fn at(url: &str) -> Self {
        let phone = Self::blank();
        phone.open(url);
        phone
    }

    /// Two phones in a match of Connect4. The first is to move.
    pub fn pair(home: &str) -> [Self; 2] {
        let ana = Self::at(home);
        ana.choose("Connect4", "Play a friend");
        let bo = Self::at(&ana.value("Invite link"));
        ana.says("Your turn");
        bo.says("Waiting for");
        [ana, bo]
    }

    pub fn open(&self, url: &str) {
        // WebKit cannot be taught a test name.
        let url = if self.is_webkit { &url.replace("lan.test", "127.0.0.1") } else { url };
        self.driver.post("/url", json!({"url": url})).unwrap();
    }

    pub fn url(&self) -> String {
        self.text_of("location.href")
    }

    /// `refresh`, `back` or `forward`.
    pub fn go(&self, way: &str) {
        self.driver.post(&format!("/{way}"), json!({})).unwrap();
    }

    /// Opens a tab and turns to it. Gives the handle of the tab that was in front.
    pub fn new_tab(&self) -> Value {
        let old = self.driver.get("/window").unwrap();
        self.turn_to(&self.driver.post("/window/new", json!({"type": "tab"})).unwrap()["handle"]);
        old
    }

    pub fn turn_to(&self, tab: &Value) {
        self.driver.post("/window", json!({"handle": tab})).unwrap();
    }

    /// Taps a control once, when it is ready.
    #[track_caller]
    pub fn tap(&self, name: &str) {
        // WebDriver fails without tapping if the control has been replaced or covered meanwhile.
        eventually(|| self.driver.post(&format!("{}/click", self.find_ready(name)?), json!({})));
    }

    /// Touches one point of the screen, whatever is there and whether or not it is ready.
    pub fn tap_at(&self, point: (i32, i32)) {
        self.touch_briskly(point, 1);
    }

    /// Touches one point of the screen twice, as a hasty thumb does.
    pub fn double_tap(&self, point: (i32, i32)) {
        self.settle();
        self.touch_briskly(point, 2);
    }

    fn touch_briskly(&self, (x, y): (i32, i32), times: usize) {
        let tap = [
            json!({"type": "pointerMove", "x": x, "y": y}),
            json!({"type": "pointerDown", "button": 0}),
            json!({"type": "pointerUp", "button": 0}),
        ];
        let actions = vec![tap; times].join(&json!({"type": "pause", "duration": 60}));
        self.act(json!({"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": actions}));
    }

    /// Waits until the page has been drawn twice, and the animations that have an end have reached it.
    pub fn settle(&self) {
        self.eval("(async () => {
            await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
            const ending = document.getAnimations().filter(each => each.effect.getTiming().iterations < Infinity);
            await Promise.allSettled(ending.map(each => each.finished));
        })()");
    }

    /// Saves the screen in `target/screens`, for a person to look at.
    pub fn leave_screenshot(&self, name: &str) {
        let folder = in_repository("target/screens");
        std::fs::create_dir_all(&folder).unwrap();
        self.settle();
        self.screenshot(&folder.join(format!("{name}.png")));
    }

    /// Closes the tab that is in front, and turns to a new one.
    pub fn replace_tab(&self) {
        let old = self.new_tab();
        let new = self.driver.get("/window").unwrap();
        self.turn_to(&old);
        self.driver.delete("/window").unwrap();
        self.turn_to(&new);
    }

    /// The name of the control that has the focus.
    pub fn focus(&self) -> String {
        self.text_of("document.activeElement.getAttribute('aria-label')")
    }

    /// The code of the room in the address bar.
    pub fn room(&self) -> String {
        eventually(|| {
            self.url().split_once("?room=").map(|(_, code)| code.to_string()).ok_or("no room yet")
        })
    }

    /// Opens a sheet, such as a game's on the home page, and picks from it.
    #[track_caller]
    pub fn choose(&self, sheet: &str, choice: &str) {
        self.tap(sheet);
        self.tap(choice);
    }

    /// Does something inside the web game's frame, once its page has loaded.
    #[track_caller]
    pub fn in_game<T>(&self, act: impl FnOnce() -> T) -> T {
        eventually(|| {
            self.driver.post("/frame", json!({"id": null}))?;
            self.driver.post(
                "/frame",
                json!({"id": self.script("return document.querySelector('iframe') ?? 0", &[])?}),
            )?;
            let is_loaded =
                self.script("return 'webxdc' in window && document.readyState == 'complete'", &[])?;
            (is_loaded == true).then_some(()).ok_or("the game has not loaded".to_string())
        });
        let outcome = act();
        self.driver.post("/frame", json!({"id": null})).unwrap();
        outcome
    }

    /// The value of a JavaScript expression in the web game.
    #[track_caller]
    pub fn game_eval(&self, expression: &str) -> Value {
        self.in_game(|| self.eval(expression))
    }

    /// Opens the lab beside a match, at its conditions.
    pub fn open_lab(&self) {
        self.choose("People", "Network lab");
        self.tap("Conditions");
    }

    /// Moves a slider.
    pub fn slide(&self, name: &str, value: u32) {
        eventually(|| self.find(name));
        let slider = format!(
            "[...document.querySelectorAll('label')].find(each => each.innerText.startsWith({name:?})).control"
        );
        self.eval(&format!("(each => {{ each.value = {value}; each.dispatchEvent(new InputEvent('input', {{bubbles: true}})) }})({slider})"));
    }

    /// The middle of a control, on the screen.
    pub fn place_of(&self, name: &str) -> (i32, i32) {
        let rect = eventually(|| self.driver.get(&format!("{}/rect", self.find_ready(name)?)));
        let middle = |from: &str, size: &str| {
            (rect[from].as_f64().unwrap() + rect[size].as_f64().unwrap() / 2.0) as i32
        };
        (middle("x", "width"), middle("y", "height"))
    }

    /// The middle of the first element that a CSS selector matches.
    pub fn place_of_first(&self, selector: &str) -> (i32, i32) {
        let middle = format!(
            "(box => [box.x + box.width / 2 | 0, box.y + box.height / 2 | 0])(document.querySelector({selector:?}).getBoundingClientRect())"
        );
        serde_json::from_value(self.eval(&middle)).unwrap()
    }

    /// Waits for this phone's turn, and taps each of some controls.
    #[track_caller]
    pub fn take_turn(&self, controls: &str) {
        self.says("Your turn");
        let before = self.last_move();
        controls.split(' ').for_each(|name| self.tap(name));
        becomes(|| self.last_move() != before, true);
    }

    /// As it is announced to a screen reader.
    pub fn last_move(&self) -> String {
        self.text_of("document.querySelector('.room > .unseen')?.textContent")
    }

    #[track_caller]
    pub fn fill(&self, name: &str, text: &str) {
        let field = eventually(|| self.find_ready(name));
        self.driver.post(&format!("{field}/clear"), json!({})).unwrap();
        self.driver.post(&format!("{field}/value"), json!({"text": text})).unwrap();
    }

    #[track_caller]
    pub fn value(&self, name: &str) -> String {
        let value = eventually(|| self.driver.get(&format!("{}/property/value", self.find(name)?)));
        value.as_str().unwrap().into()
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_ok()
    }

    /// Presses each key in turn. `←↑→↓` stand for the arrows, and `⎋` for Escape.
    pub fn press(&self, keys: &str) {
        let code = |key| {
            "←↑→↓"
                .chars()
                .zip('\u{E012}'..)
                .chain([('⎋', '\u{E00C}')])
                .find(|pair| pair.0 == key)
                .map_or(key, |pair| pair.1)
        };
        let strokes = keys.chars().flat_map(|key| {
            ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": code(key)}))
        });
        self.act(json!({"type": "key", "id": "keys", "actions": strokes.collect::<Vec<_>>()}));
    }

    /// Says where each finger now is, after one has landed (`Start`), moved (`Move`) or lifted. `End` lists those that lift.
    pub fn touch(&self, kind: &str, fingers: &[(u8, (i32, i32))]) {
        let points: Vec<_> =
            fingers.iter().map(|(id, (x, y))| json!({"id": id, "x": x, "y": y})).collect();
        self.devtools(
            "Input.dispatchTouchEvent",
            json!({"type": format!("touch{kind}"), "touchPoints": points}),
        );
    }

    /// Drags a finger between two points of the screen.
    pub fn swipe(&self, from: (i32, i32), to: (i32, i32)) {
        self.draw(&[from, to]);
    }

    /// Drags a finger through some points of the screen.
    pub fn draw(&self, points: &[(i32, i32)]) {
        let mut actions: Vec<_> = points
            .iter()
            .map(|(x, y)| json!({"type": "pointerMove", "x": x, "y": y, "duration": 30}))
            .collect();
        actions.insert(1, json!({"type": "pointerDown", "button": 0}));
        // A finger that lifts at speed starts a fling, and Chromium spends the next tap on stopping that.
        actions.push(json!({"type": "pause", "duration": 100}));
        actions.push(json!({"type": "pointerUp", "button": 0}));
        self.act(json!({"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": actions}));
    }

    /// The value of a JavaScript expression, awaited if it is a promise.
    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        self.script(&format!("return {expression}"), &[]).unwrap()
    }

    #[track_caller]
    pub fn text_of(&self, expression: &str) -> String {
        self.eval(expression).as_str().unwrap_or_default().into()
    }

    pub fn count(&self, selector: &str) -> u64 {
        self.eval(&format!("document.querySelectorAll({selector:?}).length")).as_u64().unwrap()
    }

    pub fn status(&self) -> String {
        self.text_of("document.querySelector('[role=status]')?.innerText")
    }

    /// Waits until the status line holds `text`.
    #[track_caller]
    pub fn says(&self, text: &str) {
        eventually(|| holds(self.status(), text));
    }

    /// Waits until `text` is somewhere on the page.
    #[track_caller]
    pub fn shows(&self, text: &str) {
        eventually(|| holds(self.text_of("document.body.innerText"), text));
    }

    /// The board as a screen reader has it.
    pub fn board(&self) -> String {
        self.text_of("[...document.querySelectorAll('.stage button')].filter(each => each.getClientRects().length).map(each => each.getAttribute('aria-label')).join('; ')")
    }

    /// What the page shows of a match that has had a move. On a shared phone, it lifts the cup.
    pub fn game(&self) -> Value {
        becomes(|| self.last_move().is_empty(), false);
        if self.has("It is my turn") {
            self.tap("It is my turn");
            becomes(|| self.has("It is my turn"), false);
        }
        let all = |selector: &str, read: &str| {
            self.eval(&format!(
                "[...document.querySelectorAll({selector:?})].map(each => each.{read})"
            ))
        };
        json!({
            "last_move": self.last_move(),
            "board": self.board(),
            "dice": all(".die", "getAttribute('aria-label')"),
            "players": all(".who bdi, .party bdi", "textContent"),
            "score": all(".who .wins, .party [title=Wins]", "textContent"),
            "clocks": all("[role=timer]", "textContent"),
            "running": all("[role=timer]", "classList.contains('running')"),
        })
    }

    /// Plays Connect4's columns, with the phones taking turns, and checks that their boards agree.
    #[track_caller]
    pub fn take_turns(phones: [&Self; 2], columns: &str) {
        for (column, mover) in columns.chars().zip(phones.iter().cycle()) {
            mover.drop_in(column);
        }
        becomes(|| phones[0].board() == phones[1].board(), true);
    }

    /// Waits for this phone's turn at Connect4, and takes it.
    #[track_caller]
    pub fn drop_in(&self, column: char) {
        self.says("Your turn");
        let before = self.board();
        self.tap(&format!("Column {column}"));
        becomes(|| self.board() != before, true);
    }

    /// Calls Chromium's DevTools protocol.
    pub fn devtools(&self, method: &str, parameters: Value) -> Value {
        self.driver.post("/goog/cdp/execute", json!({"cmd": method, "params": parameters})).unwrap()
    }

    /// Runs a script in each page that is opened from now on, before the page's own.
    pub fn prepare_pages(&self, source: &str) {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
    }

    pub fn resize(&self, width: u32, height: u32) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width.min(height) < 600});
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// WebKit takes its scheme from `GTK_THEME` instead, and its window may refuse to be so narrow.
    pub fn set_screen(&self, width: u32, height: u32, scheme: &str) {
        if self.is_webkit {
            self.driver.post("/window/rect", json!({"width": width, "height": height})).unwrap();
        } else {
            self.resize(width, height);
            self.devtools(
                "Emulation.setEmulatedMedia",
                json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
            );
        }
    }

    pub fn screenshot(&self, path: &Path) {
        let encoded = self.driver.get("/screenshot").unwrap();
        std::fs::write(path, BASE64_STANDARD.decode(encoded.as_str().unwrap()).unwrap()).unwrap();
    }

    fn act(&self, source: Value) {
        self.driver.post("/actions", json!({"actions": [source]})).unwrap();
    }

    fn script(&self, body: &str, arguments: &[&str]) -> Result<Value, String> {
        self.driver.post("/execute/sync", json!({"script": body, "args": arguments}))
    }

    /// The control's path under the session.
    fn find(&self, name: &str) -> Result<String, String> {
        self.element(name, self.script(FIND, &[name])?)
    }

    fn find_ready(&self, name: &str) -> Result<String, String> {
        self.element(name, self.script(FIND, &[name, "ready"])?)
    }

    fn element(&self, name: &str, found: Value) -> Result<String, String> {
        let id = found.as_object().and_then(|element| element.values().next()?.as_str());
        let missing = || format!("no {name:?} in: {}", self.text_of("document.body.innerText"));
        id.map(|id| format!("/element/{id}")).ok_or_else(missing)
    }
}

fn holds(seen: String, wanted: &str) -> Result<(), String> {
    if seen.contains(wanted) { Ok(()) } else { Err(format!("no {wanted:?} in {seen:?}")) }
}
