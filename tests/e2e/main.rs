//! The real binary, real sockets and real browsers. `./dev test` builds what these need.

mod absence;
mod browsers;
mod comforts;
mod games;
mod homes;
mod http;
mod lab;
mod limits;
mod old_data;
mod page_parts;
mod replay;
mod restarts;
mod seats;
mod sockets;
mod terminals;
mod thin;
mod tutorial;
mod worm;
