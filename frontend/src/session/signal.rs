//! What the browser tells a session.

#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    Datagram(Vec<u8>),
    SocketOpened,
    SocketClosed,
    Channel(ChannelEvent),
    /// The page is visible again, or the network has changed.
    Woke,
    Hidden,
    /// The page is being closed, or put away for Back and Forward.
    Left,
    /// Another tab has written to the browser's storage.
    Stored,
    Timeout,
    BotWorker(WorkerEvent),
    /// The signal comes from the socket of the host in this page, not from the guest's.
    ForHost(Box<Signal>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum WorkerEvent {
    /// The worker has loaded, and can take a request.
    Ready,
    /// The worker has chosen a move, or has found none.
    Answer(Option<String>),
    Failed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ChannelEvent {
    /// The browser has written its session description.
    Offer(String),
    Message(Vec<u8>),
}
