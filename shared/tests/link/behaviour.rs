//! Timers and endings.

use stringphone_shared::Random;
use stringphone_shared::link::{Closed, Delivery, Listener, MAX_MESSAGE, MAX_PIECE, SendError};
use stringphone_shared::physical::sim::Conditions;

use crate::pair::Pair;

fn delayed(delay_ms: u32) -> Conditions {
    Conditions { delay_ms, ..Conditions::default() }
}

fn cut() -> Conditions {
    Conditions { loss_percent: 100, ..Conditions::default() }
}

/// The times at which the caller sends, during the next `millis`.
fn sending_times(pair: &mut Pair, millis: u64) -> Vec<u64> {
    let sends = |_: &u64| {
        let before = pair.sent_by_caller();
        pair.run(1);
        pair.sent_by_caller() > before
    };
    (0..millis).filter(sends).collect()
}

#[test]
fn heartbeats_keep_an_idle_link_open_and_are_never_delivered() {
    let mut pair = Pair::connected(delayed(50), 1);
    pair.run(3_600_000);
    assert_eq!((pair.caller.closed(), pair.listener.peers().count()), (None, 1));
    assert!(pair.heard_by_listener().is_empty());
    assert_eq!(pair.caller.round_trip().unwrap().as_millis(), 100);
}

#[test]
fn silence_ends_the_link_on_both_sides() {
    let mut pair = Pair::connected(cut(), 1);
    let peer = pair.peer();
    pair.run(14_000);
    assert_eq!((pair.caller.closed(), pair.listener.poll_closed()), (None, None));
    pair.run(1_000);
    assert_eq!(pair.caller.closed(), Some(Closed::TimedOut));
    assert_eq!(pair.listener.poll_closed(), Some((peer, Closed::TimedOut)));
}

#[test]
fn the_resend_timer_follows_the_round_trip_and_backs_off() {
    for (one_way, first_resend) in [(10, 80), (150, 360)] {
        let mut pair = Pair::connected(delayed(one_way), 1);
        pair.run(61_000);
        pair.set(cut());
        pair.caller.send_message(Delivery::Reliable, b"lost").unwrap();
        let times = sending_times(&mut pair, 3000);
        assert_eq!(times[..4], [0, first_resend, 3 * first_resend, 7 * first_resend]);
    }
}

#[test]
fn a_path_slower_than_the_first_timer_is_still_measured() {
    let mut pair = Pair::connected(delayed(600), 1);
    pair.run(60_000);
    assert_eq!(pair.caller.round_trip().unwrap().as_millis(), 1200);
}

#[test]
fn an_ack_rides_on_a_prompt_reply() {
    let mut pair = Pair::connected(Conditions::default(), 1);
    pair.listener.send_message(pair.peer(), Delivery::Reliable, b"question").unwrap();
    assert_eq!(sending_times(&mut pair, 10), [0; 0]);
    pair.caller.send_message(Delivery::Reliable, b"answer").unwrap();
    assert_eq!(sending_times(&mut pair, 1000), [0]);
}

#[test]
fn a_goodbye_is_heard_at_once_from_either_side() {
    let mut pair = Pair::connected(Conditions::default(), 1);
    pair.caller.close();
    pair.run(1);
    assert_eq!(pair.listener.poll_closed().unwrap().1, Closed::HungUp);
    assert_eq!(pair.caller.send_message(Delivery::Reliable, b""), Err(SendError::Closed));

    let mut pair = Pair::connected(Conditions::default(), 1);
    pair.listener.close(pair.peer());
    pair.run(1);
    assert_eq!(pair.caller.closed(), Some(Closed::HungUp));
    assert_eq!(pair.listener.poll_closed().unwrap().1, Closed::HungUp);
}

#[test]
fn a_restarted_listener_tells_the_caller() {
    let mut pair = Pair::connected(Conditions::default(), 1);
    pair.listener = Listener::new(4, Random::seeded(99));
    pair.run(3100);
    assert_eq!(pair.caller.closed(), Some(Closed::UnknownLink));
}

#[test]
fn oversized_messages_are_refused() {
    let mut pair = Pair::connected(Conditions::default(), 1);
    for (delivery, limit) in [(Delivery::Reliable, MAX_MESSAGE), (Delivery::Latest, MAX_PIECE)] {
        assert_eq!(
            pair.caller.send_message(delivery, &vec![0; limit + 1]),
            Err(SendError::TooLarge)
        );
        assert_eq!(pair.caller.send_message(delivery, &vec![0; limit]), Ok(()));
    }
    pair.run(100);
    assert_eq!(pair.heard_by_listener().len(), 2);
}
