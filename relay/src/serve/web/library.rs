//! Finds the web games that `--web-games` names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use stringphone_shared::games::Game;

use super::files::is_hidden;
use super::game::WebGame;

/// A game that cannot be used is named in the log, and the others are served. `taken` are the site's other games.
pub fn find(paths: &[PathBuf], taken: &[Game]) -> Result<Vec<Arc<WebGame>>> {
    let (mut found, mut taken) = (Vec::new(), taken.to_vec());
    for path in paths {
        let before = found.len();
        for place in
            games_in(path).with_context(|| format!("cannot read --web-games {}", path.display()))?
        {
            match open(&place, &taken) {
                Ok(web) => {
                    taken.push(web.game.clone());
                    found.push(Arc::new(web));
                }
                Err(error) => {
                    tracing::error!("cannot offer the web game {}: {error:#}", place.display())
                }
            }
        }
        ensure!(
            found.len() > before,
            "--web-games {} has no game that can be offered. It takes a folder with an index.html, a .xdc or .zip file, or a folder of those",
            path.display()
        );
    }
    Ok(found)
}

fn open(path: &Path, taken: &[Game]) -> Result<WebGame> {
    let web = WebGame::open(path)?;
    let id = web.game.info.id;
    ensure!(
        Game::find(taken, id).is_none(),
        "another game has the id {id}. Rename this one, or leave that one out of --games"
    );
    Ok(web)
}

fn games_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata()?.is_dir()
        || ["index.html", "manifest.toml"].iter().any(|name| path.join(name).exists())
    {
        return Ok(vec![path.into()]);
    }
    let is_game = |path: &PathBuf| {
        let is_archive = path.extension().is_some_and(|kind| {
            ["xdc", "zip"].iter().any(|known| kind.eq_ignore_ascii_case(known))
        });
        (is_archive || path.is_dir())
            && !is_hidden(&path.file_name().unwrap_or_default().to_string_lossy())
    };
    let mut games = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    games.retain(is_game);
    games.sort();
    Ok(games)
}
