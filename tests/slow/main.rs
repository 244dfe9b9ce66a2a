//! The suites that `./dev test --full` adds.

mod package;
