#!/usr/bin/env bash
# Builds, runs and tests the site in the current folder. Each site's ./dev calls this.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
# shellcheck source=scripts/page.sh
source "$(dirname "$0")/page.sh"

USAGE="Usage: ./dev COMMAND. Each command first installs what it needs.

  play [FLAGS]     run 'serve FLAGS', and build and restart it whenever its code or its assets change
  test             run the tests, and compare the rules on the server with those on a phone
  package          build one binary that holds the page, for hosting"

NAME=$(sed -n '/^name *=/{s/.*"\(.*\)".*/\1/p;q;}' Cargo.toml)
WORK=$PWD/target/site
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
export CARGO_PROFILE_DEV_DEBUG=${CARGO_PROFILE_DEV_DEBUG:-line-tables-only}

# Even a quick build is optimised, or phones would wait for 20 MB.
quickly() {
  CARGO_PROFILE_DEV_OPT_LEVEL=s CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_STRIP=debuginfo "$@"
}

# add_assets FOLDER leaves out hidden files, which are not meant for players.
add_assets() {
  [[ -d assets ]] || return 0
  cp -RL assets "$1"
  find "$1/assets" -name '.*' -prune -exec rm -rf {} +
}

# Lists what a build reads: the files of the site, and of each dependency that is a folder on this machine.
sources() {
  local crate
  { echo "$PWD"; cargo tree --quiet --target all --edges normal,build --prefix none 2>/dev/null | sed -n 's|^[^/]*(\(/.*\))$|\1|p' || true; } |
    sed 's/) (\*$//' | sort -u | while IFS= read -r crate; do printf '%s\n' "$crate"/{src,assets,Cargo.toml,build.rs}; done
}

play() {
  local relay='' source watched
  mkdir -p "$WORK"
  trap '[[ -z $relay ]] || kill "$relay" 2>/dev/null' EXIT
  export STRINGPHONE_STORE=${STRINGPHONE_STORE:-$WORK/rooms.sqlite}
  while true; do
    touch "$WORK/built"
    say "Building $NAME"
    if cargo build && quickly build_whole_page "$WORK" ../.. "$NAME" && add_assets "$WORK/dist"; then
      if [[ -n $relay ]] && kill "$relay"; then wait "$relay" || true; fi
      "$CARGO_TARGET_DIR/debug/$NAME" serve --page "$WORK/dist" "$@" &
      relay=$!
    else
      say "The build failed. Save a file to try again"
    fi
    watched=()
    while IFS= read -r source; do watched+=("$source"); done < <(sources)
    until [[ -n $(find -L "${watched[@]}" -newer "$WORK/built" 2>/dev/null) ]]; do
      if [[ -n $relay ]] && ! kill -0 "$relay" 2>/dev/null; then wait "$relay"; exit; fi
      sleep 0.3
    done
  done
}

# It has a folder of its own, since ./dev play may be running.
package() {
  local work=$PWD/target/package
  CARGO_PROFILE_WEB_INHERITS=release CARGO_PROFILE_WEB_OPT_LEVEL=z CARGO_PROFILE_WEB_LTO=true CARGO_PROFILE_WEB_CODEGEN_UNITS=1 \
    build_split_page "$work" "$PWD" "$NAME"
  add_assets "$work/dist"
  STRINGPHONE_WEB_DIR=$work/dist cargo build --release --features stringphone/acme
  say "Built $CARGO_TARGET_DIR/release/$NAME. Run it with 'serve'"
}

run_tests() {
  local trace=$CARGO_TARGET_DIR/$NAME.trace
  need_node
  say "Playing the rules as a phone would"
  quickly cargo build --target "$WASM" --features "$(page_library .)/trace"
  if ! node "$STRINGPHONE/scripts/trace.mjs" "$CARGO_TARGET_DIR/$WASM/debug/$NAME.wasm" "$trace"; then
    cargo test "$@"
    fail "the rules pass on the server, but fail as a phone runs them"
  fi
  STRINGPHONE_WASM_TRACE=$trace cargo test "$@"
}

command=${1:-help}
shift || true
case $command in
  play | package) need_build_tools; "$command" "$@" ;;
  test) need_build_tools; run_tests "$@" ;;
  help | --help | -h) echo "$USAGE" ;;
  *) fail "there is no command '$command'.
$USAGE" ;;
esac
