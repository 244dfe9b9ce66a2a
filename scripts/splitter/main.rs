//! Turns the page's program into a first file, and one file for each of its `chunk!` marks.
//!
//! The library cuts a module for each set of chunks that share some code. Most of those modules are tiny, and a
//! game would need 35 requests. So a chunk's file holds all the modules that it needs, as custom sections.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use wasm_encoder::{CustomSection, Module};
use wasm_split_cli_support::{Options, transform};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The flags after the first make the files compress better.
const OPTIMISE: &str =
    "-Oz --one-caller-inline-max-function-size 30 --strip-producers --reorder-functions-by-name";

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [program, folder, features] = &arguments[..] else {
        return Err("usage: stringphone-splitter PROGRAM.wasm FOLDER 'WASM-OPT FEATURES'".into());
    };
    let (folder, scratch) = (Path::new(folder), tempfile::tempdir()?);
    let (wasm, first) = (fs::read(program)?, scratch.path().join("stringphone-page.wasm"));
    let mut options = Options::new(&wasm);
    (options.main_out_path, options.output_dir) = (&first, scratch.path());
    options.link_name = "./chunks.js";
    let chunks = BTreeMap::from_iter(transform(options)?.prefetch_map);

    let bindgen = "--target web --keep-lld-exports --no-demangle --no-typescript --out-dir";
    run(Command::new("wasm-bindgen").arg(&first).args(bindgen.split(' ')).arg(folder))?;
    // Only the first file finds its memory empty.
    optimise(
        &folder.join("stringphone-page_bg.wasm"),
        &format!("{features} --zero-filled-memory"),
    )?;
    let path_of = |module: &String| scratch.path().join(module).with_extension("wasm");
    for module in BTreeSet::from_iter(chunks.values().flatten()) {
        optimise(&path_of(module), features)?;
    }

    let mut script = include_str!("../../frontend/script/chunks.js").to_string();
    for (name, modules) in &chunks {
        let mut file = Module::new();
        for module in modules {
            file.section(&CustomSection {
                name: module.into(),
                data: fs::read(path_of(module))?.into(),
            });
        }
        fs::write(folder.join(format!("{name}.chunk.wasm")), file.finish())?;
        writeln!(script, "export const __wasm_split_load_{name} = loader({name:?}, {modules:?});")?;
    }
    Ok(fs::write(folder.join("chunks.js"), script)?)
}

fn optimise(file: &Path, flags: &str) -> Result<()> {
    let flags = flags.split(' ').chain(OPTIMISE.split(' '));
    run(Command::new("wasm-opt").args(flags).arg(file).arg("-o").arg(file))
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.output()?;
    let failure = || format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into();
    output.status.success().then_some(()).ok_or_else(failure)
}
