# shellcheck shell=bash
# Checks that programs written against the last release still build.

RELEASE=17cbd91576f09121bfc202c7864d8cd924697e49

unpack_release() {
  git cat-file -e "$RELEASE^{commit}" 2>/dev/null ||
    fail "./dev test --full compares with the last release, commit $RELEASE, which this copy lacks.
Use a full clone, or run 'git fetch --unshallow'."
  rm -rf target/released
  mkdir -p target/released
  git archive "$RELEASE" | tar -x -C target/released
}

check_released_api() {
  # Left to itself, even its debug build optimises 300 crates.
  CARGO_PROFILE_DEV_DEBUG=false need_crate cargo-semver-checks cargo-semver-checks 0.51.0 --locked \
    --config 'profile.dev.package."*".opt-level=0'
  say "Comparing the public API with the last release"
  cargo semver-checks -p stringphone-shared --all-features --release-type minor --baseline-root target/released

  say "Building the last release's Nim and views against today's crates"
  local outsider=(--manifest-path tests/released/Cargo.toml --target-dir target)
  cp Cargo.lock tests/released
  cargo test "${outsider[@]}"
  cargo check "${outsider[@]}" --lib --features views
}
