//! The real binary, real sockets and real browsers. `./dev test` builds what these need.

mod browsers;
mod http;
mod page_parts;
mod seats;
mod sockets;
mod terminals;
mod worm;
