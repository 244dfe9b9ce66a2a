mod rules;
mod view;

stringphone::site!("Tanks", [view::TanksView]);
