//! The real binary, real sockets and real browsers. `./dev test` builds what these need.

mod browsers;
mod carry_on;
mod channels;
mod chunks;
mod couch_games;
mod exposure;
mod games;
mod http;
mod limits;
mod looking_back;
mod operator;
mod page_parts;
mod replay;
mod restarts;
mod rooms;
mod seats;
mod shared_screen;
mod sites;
mod sockets;
mod taps;
mod terminals;
mod thin;
mod tutorial;
mod web_files;
mod web_games;
mod worm;
