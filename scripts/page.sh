# shellcheck shell=bash
# Builds the page of a site, ours or an author's, into the folder WORK/dist.

# run_trunk WORK LINE [trunk flags] builds Stringphone's index.html, with a sed command for the line that names its program.
run_trunk() {
  local work=$1 line=$2
  shift 2
  mkdir -p "$work"
  ln -sfn "$STRINGPHONE/frontend" "$work/frontend"
  sed "/rel=\"rust\"/$line" "$STRINGPHONE/index.html" >"$work/index.html"
  sed '/^\[watch\]/,/^$/d' "$STRINGPHONE/Trunk.toml" >"$work/Trunk.toml"
  trunk --log error --config "$work" build "$@"
}

# page_library CRATE names the dependency that the crate's page is made with.
page_library() {
  if grep -q stringphone-frontend "$1/Cargo.toml"; then echo stringphone-frontend; else echo stringphone; fi
}

# build_whole_page WORK CRATE PROGRAM [trunk flags] is the quicker build. Trunk takes CRATE only as a path from WORK.
build_whole_page() {
  local work=$1 crate=$2 program=$3 ending
  shift 3
  run_trunk "$work" "s|href=.* data-bin=\"stringphone-page\"|href=\"$crate/Cargo.toml\" data-bin=\"$program\"|" "$@" || return
  for ending in .js _bg.wasm; do
    [[ $program == stringphone-page ]] || mv "$work/dist/$program$ending" "$work/dist/stringphone-page$ending"
  done
}

# build_split_page WORK CRATE PROGRAM cuts the program into chunks. Trunk has no hook at the place where that must happen.
build_split_page() {
  local work=$1 crate=$2 program=$3
  need_bindgen
  need_packages wasm-opt:binaryen
  run_trunk "$work" 's|.*|<link rel="modulepreload" href="./chunks.js">|' --release
  cargo rustc --manifest-path "$crate/Cargo.toml" --bin "$program" --features "$(page_library "$crate")/split" \
    --profile web --target "$WASM" -- -C link-arg=--emit-relocs
  cargo run --manifest-path "$STRINGPHONE/Cargo.toml" -p stringphone-splitter -- \
    "${CARGO_TARGET_DIR:-target}/$WASM/web/$program.wasm" "$work/dist" \
    "$(sed -n 's/.*data-wasm-opt-params="\([^"]*\)".*/\1/p' "$STRINGPHONE/index.html")"
}
