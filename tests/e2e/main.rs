//! The real binary, real sockets and real browsers. `./dev test` builds what these need.

mod browsers;
mod channels;
mod depth;
mod evening;
mod exposure;
mod games;
mod http;
mod limits;
mod operator;
mod page_parts;
mod replay;
mod restarts;
mod rooms;
mod seats;
mod sites;
mod sockets;
mod taps;
mod terminals;
mod thin;
mod tutorial;
mod worm;
