#!/usr/bin/env bash
# Builds the game for the web, into dist/bumpers.
set -euo pipefail
cd "$(dirname "$0")"
# The browser supplies miniquad's own functions.
RUSTFLAGS="-C link-arg=--allow-undefined" cargo build --release --target wasm32-unknown-unknown --target-dir target
miniquad=$(cargo metadata --format-version 1 --filter-platform wasm32-unknown-unknown | grep -o '[^"]*/miniquad-[0-9.]*/Cargo.toml')
mkdir -p dist/bumpers
cp web/* "$(dirname "$miniquad")/js/gl.js" target/wasm32-unknown-unknown/release/bumpers.wasm dist/bumpers
