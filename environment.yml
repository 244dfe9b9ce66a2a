# The toolchain that ./dev fetches with micromamba when rustup cannot supply the wasm32 target.
channels: [conda-forge]
dependencies:
  - rust=1.96.0 # the wasm32 library fits only this exact compiler
  - rust-std-wasm32-unknown-unknown=1.96.0
  - trunk=0.21.14
  - binaryen=121
