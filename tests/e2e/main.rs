//! The real binary, real sockets and real browsers. `./dev test` builds what these need.

mod absence;
mod browsers;
mod http;
mod limits;
mod page_parts;
mod restarts;
mod seats;
mod sockets;
mod terminals;
mod worm;
