# shellcheck shell=bash
# Finds or installs what ./dev needs. What it installs goes to the user's cache, for every clone.

STRINGPHONE=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/stringphone
WASM=wasm32-unknown-unknown

say() { printf '\n== %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

rust_is_recent() {
  local needed found
  needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$STRINGPHONE/Cargo.toml")
  has rustc && found=$(rustc --version | cut -d' ' -f2) &&
    printf '%s\n%s\n' "$needed" "$found" | sort -V -C
}

rust_will_do() { rust_is_recent && [[ -d $(rustc --print target-libdir --target $WASM) ]]; }

# One compiler serves both targets, or each switch would rebuild everything.
need_rust() {
  local conda
  conda=$CACHE/conda-$(cksum <"$STRINGPHONE/environment.yml" | cut -d' ' -f1)
  if rust_will_do && has trunk; then return; fi
  if [[ ! -e $conda/complete ]]; then
    if ! rust_will_do && rust_is_recent && has rustup; then rustup target add $WASM || true; fi
    # micromamba also brings Trunk and wasm-opt, in seconds and without GitHub.
    if rust_will_do && { has trunk || ! has micromamba; }; then return; fi
    has micromamba || fail "Stringphone needs a recent Rust with the $WASM target.
Install rustup (https://rustup.rs), run 'rustup update', and try again."
    say "Fetching Rust, Trunk and wasm-opt with micromamba"
    micromamba create --quiet --yes --prefix "$conda" --file "$STRINGPHONE/environment.yml"
    touch "$conda/complete"
  fi
  PATH=$conda/bin:$PATH
}

# need_crate PROGRAM CRATE VERSION [cargo install flags]
need_crate() {
  local program=$1 crate=$2 version=$3
  shift 3
  PATH=$CACHE/$crate-$version/bin:$PATH
  if has "$program" && [[ $("$program" --version) == *" $version"* ]]; then return; fi
  say "Building $crate $version, once. It takes a few minutes"
  cargo install "$crate" --version "$version" --debug --root "$CACHE/$crate-$version" "$@"
  hash -r
}

# need_packages PROGRAM:DEBIAN_PACKAGE...
need_packages() {
  local pair missing=() sudo=()
  PATH=$PATH:/usr/sbin
  for pair; do has "${pair%%:*}" || missing+=("${pair#*:}"); done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo -n)
  if has apt-get && ${sudo[@]+"${sudo[@]}"} true 2>/dev/null; then
    say "Installing ${missing[*]}"
    ${sudo[@]+"${sudo[@]}"} sh -c "apt-get update -qq &&
      DEBIAN_FRONTEND=noninteractive apt-get install -qq -y ${missing[*]}" >/dev/null && return
  fi
  fail "Some system packages are missing. On Debian, run:
  sudo apt-get install ${missing[*]}"
}

need_build_tools() {
  need_packages cc:build-essential
  need_rust
  has trunk || need_crate trunk trunk "$(sed -n 's/.*trunk=//p' "$STRINGPHONE/environment.yml")" --locked
  # Trunk downloads wasm-bindgen by itself where it can, which saves minutes.
  if [[ ! -d $CACHE/wasm-bindgen-cli-$(bindgen_version) ]] && has curl &&
    curl --silent --fail --head --max-time 5 "https://github.com/wasm-bindgen/wasm-bindgen/releases/tag/$(bindgen_version)" >/dev/null; then
    return
  fi
  need_bindgen
}

# It must be the very version that the page links.
bindgen_version() {
  sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' "$(dirname "$(cargo locate-project --workspace --message-format plain)")/Cargo.lock"
}

# Its default feature is a TLS library, which takes minutes to compile and which we never call.
need_bindgen() {
  CARGO_PROFILE_DEV_DEBUG=false need_crate wasm-bindgen wasm-bindgen-cli "$(bindgen_version)" --no-default-features
}

need_browser() {
  if has google-chrome && has chromedriver; then return; fi
  need_packages chromium:chromium chromedriver:chromium-driver
}

# Puts a Python with the tests' packages first on PATH.
need_python() {
  local venv
  venv=$CACHE/python-$(cksum <tests/requirements.txt | cut -d' ' -f1)
  if [[ ! -e $venv/complete ]]; then
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv:python3-venv
    say "Fetching the Python packages"
    python3 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r tests/requirements.txt
    touch "$venv/complete"
  fi
  PATH=$venv/bin:$PATH
}

# Debian has Firefox, but not its driver.
need_geckodriver() {
  PATH=$CACHE/geckodriver/bin:$PATH
  if has geckodriver; then return; fi
  has micromamba || { need_crate geckodriver geckodriver 0.36.0; return; }
  say "Fetching geckodriver with micromamba"
  micromamba create --quiet --yes --prefix "$CACHE/geckodriver" --channel conda-forge geckodriver
}

need_node() {
  PATH=$CACHE/node-22/bin:$PATH
  need_packages node:nodejs
}

# need_npm FOLDER installs its packages. Colyseus sets the version of Node.
need_npm() {
  PATH=$CACHE/node-22/bin:$PATH
  if ! has npm || ! node -e 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)'; then
    has micromamba || fail "This needs Node.js 22 or later (https://nodejs.org), or micromamba."
    say "Fetching Node.js with micromamba"
    micromamba create --quiet --yes --prefix "$CACHE/node-22" --channel conda-forge nodejs=22
    hash -r
  fi
  (cd "$1" && npm install --loglevel error >&2)
}
