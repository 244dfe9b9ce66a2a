//! The long chaos run. `./dev test --full` has a short one.

fn main() {
    stringphone_tests::chaos::on_one_relay(200, 20);
}
