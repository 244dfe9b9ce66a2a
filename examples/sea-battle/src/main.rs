mod computer;
mod rules;
mod sea;
mod view;

stringphone::site!("Sea Battle", [view::SeaBattleView]);
