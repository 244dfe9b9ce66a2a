//! The suites that `./dev test --full` adds.

mod absence;
mod accessibility;
mod alerts_and_offline;
mod cluster;
mod controls;
mod couch_games;
mod engines;
mod games_night;
mod host_places;
mod https;
mod lab;
mod layout;
mod lessons;
mod lost_work;
mod networks;
mod old_data;
mod outside;
mod package;
mod platform;
mod power_loss;
mod recipes;
mod sleep;
mod stores;
mod web_games;

#[test]
fn a_short_chaos_run_loses_and_repeats_nothing() {
    stringphone_tests::chaos::on_one_relay(30, 4);
}
