# The toolchain that ./dev fetches with micromamba when the wasm32 target or Trunk is missing.
channels: [conda-forge]
dependencies:
  - rust=1.96.0 # the wasm32 library fits only this exact compiler
  - rust-std-wasm32-unknown-unknown=1.96.0
  - trunk=0.21.14
  - binaryen=121
