//! Feeds anything at all to each side. The property tests and the fuzzers in `fuzz/` share it.

use std::net::SocketAddr;

use stringphone_shared::Random;
use stringphone_shared::games::CATALOGUE;
use stringphone_shared::link::{Delivery, Link, Listener};
use stringphone_shared::physical::Node;
use stringphone_shared::physical::sim::Network;
use stringphone_shared::room::*;

use crate::world::*;

/// Datagrams from a stranger, and on a live link in both directions. `@` stands for the link's id.
pub fn link(datagrams: &[&[u8]]) {
    let (caller, stranger): (SocketAddr, SocketAddr) =
        (([127, 0, 0, 1], 1).into(), ([127, 0, 0, 1], 2).into());
    let mut network = Network::new(GOOD, Random::seeded(1));
    let (mut listener, mut link) =
        (Listener::new(4, Random::seeded(2)), Link::call(network.now(), HOST));
    listener.handle_datagram(network.now(), caller, b"stringphone/1 hello");
    let welcome = listener.poll_transmit(network.now()).unwrap().bytes;
    link.handle_datagram(network.now(), HOST, &welcome);
    let id = &welcome[welcome.len() - 17..welcome.len() - 1];
    for datagram in datagrams {
        let datagram = datagram.split(|&byte| byte == b'@').collect::<Vec<_>>().join(id);
        let now = network.now();
        listener.handle_datagram(now, stranger, &datagram);
        let drawn: usize = std::iter::from_fn(|| listener.poll_transmit(now))
            .filter(|sent| sent.to == stranger)
            .map(|sent| sent.bytes.len())
            .sum();
        assert!(
            drawn <= 3 * datagram.len() && listener.peers().all(|peer| peer.address() != stranger)
        );
        listener.handle_datagram(now, caller, &datagram);
        link.handle_datagram(now, HOST, &datagram);
        network.step(
            &mut [(HOST, &mut listener), (caller, &mut link)],
            now + std::time::Duration::from_millis(100),
        );
        while listener.receive_message().is_some() || link.receive_message().is_some() {}
    }
}

/// Messages to a host from two raw peers: the opener, and one who joined. The first byte picks the peer.
pub fn host(game: usize, messages: &[&[u8]]) {
    let mut world = World::empty();
    let opened = world.exchange(
        0,
        format!(r#"{{"type":"open","game":"{}"}}"#, CATALOGUE[game % CATALOGUE.len()].info.id),
    );
    let room: RoomCode = opened[0]["room"].as_str().unwrap().parse().unwrap();
    world.exchange(1, format!(r#"{{"type":"join","room":"{room}"}}"#));
    let watcher = world.visit(Visit::Join(room), None);
    for (peer, message) in messages.iter().filter_map(|message| message.split_first()) {
        let _ = world.raw[usize::from(peer % 2)].send_message(Delivery::Reliable, message);
        world.run(60);
    }
    world.run(300);
    // Whatever was accepted was recorded, and can be played again.
    let records: Vec<_> =
        world.journal.iter().filter(|record| record.room == room).cloned().collect();
    assert!(make_a_room(&records));
    assert!(
        matches!(world.shut_for(watcher), None | Some(Reason::Removed)),
        "{:?}",
        world[watcher].connection()
    );
    assert!(
        std::iter::from_fn(|| world[watcher].poll_event()).all(|event| event != Event::Desynced)
    );
}

/// Messages to a guest from a host that means ill, as another player's device may.
pub fn guest(messages: &[&[u8]]) {
    let caller: SocketAddr = ([127, 0, 0, 1], 1).into();
    let mut network = Network::new(GOOD, Random::seeded(1));
    let mut listener = Listener::new(64, Random::seeded(2));
    let visit = Visit::Join("K7QFX2".parse().unwrap());
    let mut guest =
        Guest::new(network.now(), HOST, CATALOGUE, visit, Entrant::default(), Random::seeded(3));
    for message in [&b"{}"[..]].iter().chain(messages) {
        for peer in listener.peers().collect::<Vec<_>>() {
            let _ = listener.send_message(peer, Delivery::Reliable, message);
        }
        let (end, mut steps) = (network.now() + std::time::Duration::from_millis(120), 0);
        while network.now() < end {
            network.step(&mut [(HOST, &mut listener), (caller, &mut guest)], end);
            steps += 1;
            assert!(steps < 10_000, "the guest spins");
        }
        let _ = (
            guest.steer(end, "left"),
            guest.play("1"),
            guest.live().map(|live| live.progress(end)),
        );
        if let Some(room) = guest.shown() {
            let _ = (
                room.players().count(),
                CATALOGUE.iter().filter_map(|game| game.draw(&room.current.position.view)).count(),
            );
        }
    }
}
