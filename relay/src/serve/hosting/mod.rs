//! Drives the rooms' hosts: it gives them the UDP port, the clock, the store and the bots' threads.

mod bot_pool;
mod driver;
mod forward;
mod journal;
mod queries;

pub use bot_pool::BotPool;
pub use driver::Driver;
pub use journal::Journal;
pub use queries::Queries;
