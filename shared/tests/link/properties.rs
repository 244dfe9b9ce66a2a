//! What must hold on any bad network.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use stringphone_shared::link::{Delivery, MAX_BACKLOG, MAX_MESSAGE, MAX_PIECE, SendError};
use stringphone_shared::physical::Node;
use stringphone_shared::physical::sim::Conditions;

use crate::pair::{CALLER, LISTENER, Pair, address};

fn bad_network() -> impl Strategy<Value = Conditions> {
    (0..200_u32, 0..50_u32).prop_map(|(delay_ms, jitter_ms)| Conditions {
        delay_ms,
        jitter_ms,
        loss_percent: 30,
        duplicate_percent: 30,
        reorder_percent: 30,
        stall_percent: 3,
        stall_ms: 1000,
    })
}

/// Messages that differ from each other, with sizes on both sides of every boundary.
fn messages() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let size = prop_oneof![20 => 0..200_usize, 4 => MAX_PIECE - 1..MAX_PIECE + 2, 2 => 0..6000_usize, 1 => Just(MAX_MESSAGE)];
    vec((size, any::<u8>()), 0..40).prop_map(|shapes| {
        let fill = |(size, first): (usize, u8)| {
            (0..size).map(|at| first.wrapping_add((at % 251) as u8)).collect()
        };
        shapes.into_iter().map(fill).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn reliable_messages_arrive_once_and_in_order_while_both_sides_send(
        conditions in bad_network(), seed: u64, up in messages(), down in messages(), pace in 1..300_u64,
    ) {
        let mut pair = Pair::connected(conditions, seed);
        let peer = pair.peer();
        let (mut to_send_up, mut to_send_down) = (up.iter().peekable(), down.iter().peekable());
        let (mut came_up, mut came_down) = (Vec::new(), Vec::new());
        while came_up.len() < up.len() || came_down.len() < down.len() {
            to_send_up.next_if(|message| pair.caller.send_message(Delivery::Reliable, message).is_ok());
            to_send_down.next_if(|message| pair.listener.send_message(peer, Delivery::Reliable, message).is_ok());
            pair.run(pace);
            came_up.extend(pair.heard_by_listener());
            came_down.extend(pair.heard_by_caller());
            prop_assert_eq!(pair.caller.closed(), None);
            prop_assert!(pair.caller.buffered_bytes() <= MAX_BACKLOG + 2 * MAX_MESSAGE);
            prop_assert!(pair.network.now().as_millis() < 3_600_000, "no progress");
        }
        pair.set(Conditions::default());
        pair.run(20_000);
        prop_assert!(pair.heard_by_listener().is_empty() && pair.heard_by_caller().is_empty());
        prop_assert!(came_up == up && came_down == down);
        prop_assert!(pair.caller.buffered_bytes() < 100, "only a heartbeat may be left");
    }

    #[test]
    fn a_latest_message_never_follows_a_newer_one(conditions in bad_network(), seed: u64) {
        let mut pair = Pair::connected(conditions, seed);
        let mut heard = Vec::new();
        for number in 0..=255_u8 {
            pair.caller.send_message(Delivery::Latest, &[number]).unwrap();
            pair.run(40);
            heard.extend(pair.heard_by_listener());
        }
        prop_assert!(heard.len() > 20 && heard.is_sorted_by(|earlier, later| earlier < later));
    }

    #[test]
    fn a_reader_that_never_reads_holds_the_sender_back_and_loses_nothing(
        conditions in bad_network(), seed: u64, size in 2000..MAX_MESSAGE,
    ) {
        let mut pair = Pair::connected(Conditions::default(), seed);
        let (peer, message) = (pair.peer(), vec![7; size]);
        let mut taken = 0;
        let refusal = loop {
            match pair.listener.send_message(peer, Delivery::Reliable, &message) {
                Ok(()) => taken += 1,
                Err(refusal) => break refusal,
            }
            pair.run(5);
            prop_assert!(pair.caller.buffered_bytes() <= MAX_BACKLOG + 2 * MAX_MESSAGE);
        };
        prop_assert_eq!(refusal, SendError::Backlog);
        pair.set(conditions);
        while taken > 0 {
            taken -= pair.heard_by_caller().len();
            pair.run(500);
            prop_assert_eq!(pair.caller.closed(), None);
        }
    }

    #[test]
    fn junk_from_either_address_leaves_the_link_working(seed: u64, junk in vec(vec(any::<u8>(), 0..1400), 1..20)) {
        let mut pair = Pair::connected(Conditions::default(), seed);
        for bytes in junk {
            for datagram in [[b"stringphone/1 data ", &bytes[..]].concat(), bytes] {
                pair.listener.handle_datagram(pair.network.now(), address(CALLER), &datagram);
                pair.caller.handle_datagram(pair.network.now(), address(LISTENER), &datagram);
            }
        }
        pair.caller.send_message(Delivery::Reliable, b"still here").unwrap();
        pair.run(100);
        prop_assert_eq!(pair.heard_by_listener(), [b"still here"]);
    }
}
