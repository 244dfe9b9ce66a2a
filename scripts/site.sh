#!/usr/bin/env bash
# Builds, runs and tests the site in the current folder. Each site's ./dev calls this.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/tools.sh"
# shellcheck source=scripts/page.sh
source "$(dirname "$0")/page.sh"

USAGE="Usage: ./dev COMMAND. Each command first installs what it needs.

  play [FLAGS]     run 'serve FLAGS', and build and restart it whenever a file in src changes
  test             run the tests
  package          build one binary that holds the page, for hosting"

NAME=$(sed -n '/^name *=/{s/.*"\(.*\)".*/\1/p;q;}' Cargo.toml)
WORK=$PWD/target/site
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
export CARGO_PROFILE_DEV_DEBUG=${CARGO_PROFILE_DEV_DEBUG:-line-tables-only}

# Even a quick build is optimised, or phones would wait for 20 MB.
build_quick_page() {
  CARGO_PROFILE_DEV_OPT_LEVEL=s CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_STRIP=debuginfo \
    build_whole_page "$WORK" "$PWD" "$NAME"
}

play() {
  local relay=
  trap '[[ -z $relay ]] || kill "$relay" 2>/dev/null' EXIT
  export STRINGPHONE_STORE=${STRINGPHONE_STORE:-$WORK/rooms.sqlite}
  while true; do
    touch "$WORK/built"
    say "Building $NAME"
    if cargo build && build_quick_page; then
      if [[ -n $relay ]] && kill "$relay"; then wait "$relay" || true; fi
      "$CARGO_TARGET_DIR/debug/$NAME" serve --page "$WORK/dist" "$@" &
      relay=$!
    else
      say "The build failed. Save a file to try again"
    fi
    until [[ -n $(find src Cargo.toml -newer "$WORK/built") ]]; do
      if [[ -n $relay ]] && ! kill -0 "$relay" 2>/dev/null; then wait "$relay"; exit; fi
      sleep 0.3
    done
  done
}

package() {
  CARGO_PROFILE_WEB_INHERITS=release CARGO_PROFILE_WEB_OPT_LEVEL=z CARGO_PROFILE_WEB_LTO=true CARGO_PROFILE_WEB_CODEGEN_UNITS=1 \
    build_split_page "$WORK" "$PWD" "$NAME"
  STRINGPHONE_WEB_DIR=$WORK/dist cargo build --release
  say "Built $CARGO_TARGET_DIR/release/$NAME. Run it with 'serve'"
}

command=${1:-help}
shift || true
case $command in
  play | package) need_build_tools; "$command" "$@" ;;
  test) need_build_tools; cargo test "$@" ;;
  help | --help | -h) echo "$USAGE" ;;
  *) fail "there is no command '$command'.
$USAGE" ;;
esac
