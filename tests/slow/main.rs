//! The suites that `./dev test --full` adds.

mod absence;
mod accessibility;
mod cluster;
mod comforts;
mod controls;
mod games_night;
mod homes;
mod lab;
mod layout;
mod lessons;
mod lost_work;
mod networks;
mod nginx;
mod old_data;
mod outside;
mod package;
mod platform;
mod power_loss;
mod sleep;
mod stores;
mod webkit;

#[test]
fn the_released_thin_client_finishes_every_turn_game() {
    stringphone_tests::ThinClient("target/released/clients/thin.py").finishes_every_turn_game();
}

#[test]
fn a_short_chaos_run_loses_and_repeats_nothing() {
    stringphone_tests::chaos::on_one_relay(30, 4);
}
