mod rules;
mod view;

stringphone::site!("Nim", [view::NimView]);
