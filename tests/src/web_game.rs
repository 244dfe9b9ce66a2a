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
