//! The `stringphone` command.

use std::process::ExitCode;

use stringphone::Site;
use stringphone_shared::games::CATALOGUE;

fn main() -> ExitCode {
    Site::new(CATALOGUE).named("Stringphone").run()
}
