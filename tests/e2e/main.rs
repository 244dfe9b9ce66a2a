//! The real binary, real sockets and real browsers. `./dev test` builds what these need.

mod absence;
mod browsers;
mod channels;
mod comforts;
mod evening;
mod games;
mod homes;
mod http;
mod lab;
mod limits;
mod lost_work;
mod old_data;
mod operator;
mod page_parts;
mod platform;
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
