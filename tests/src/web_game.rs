//! Web games that tests make up.

use std::fs;

use tempfile::TempDir;

/// It keeps each update's payload in `heard`.
pub const RECORDER: &str = "<!doctype html><title>Recorder</title><script>
    heard = [];
    caughtUp = webxdc.setUpdateListener((update) => heard.push(update.payload));
</script>";

/// A folder of games.
pub struct WebGames(pub TempDir);

impl WebGames {
    pub fn of(files: &[(&str, &str)]) -> Self {
        let games = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| games.write(name, text));
        games
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn flags(&self) -> [&str; 2] {
        ["--web-games", self.0.path().to_str().unwrap()]
    }
}

/// A couch game of 300 by 200 that keeps each change of a key in `keys`, such as `+KeyW`, and its time in `times`.
/// `polled` counts the presses of each key that a look at each frame has seen.
pub const KEY_RECORDER: &str = "<!doctype html><canvas width=300 height=200 onclick='clicks++' style='background: teal'></canvas><script>
    keys = []; times = []; polled = {}; clicks = 0;
    const [down, seen] = [new Set(), new Set()];
    for (const [kind, sign, change] of [['keydown', '+', 'add'], ['keyup', '-', 'delete']]) addEventListener(kind, (key) => {
        times.push([sign + key.code, performance.timeOrigin + performance.now()]);
        keys.push(sign + key.code);
        down[change](key.keyCode);
    });
    (function poll() {
        down.forEach((code) => seen.has(code) || (polled[code] = (polled[code] ?? 0) + 1));
        seen.clear();
        down.forEach((code) => seen.add(code));
        requestAnimationFrame(poll);
    })();
</script>";
