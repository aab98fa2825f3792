//! A process that has been met, while the rest are awaited.

use std::io;
use std::time::{Duration, Instant};

use crate::channel::Channel;
use crate::control::{BEATS, ControlMessage, LostPeer, disconnection};

/// A channel to another process, and how long that process will wait for a sign of life.
pub(crate) struct PeerChannel {
    pub(crate) channel: Channel,
    pub(crate) patience: Duration,
    last_beat: Instant,
}

impl PeerChannel {
    pub(crate) fn new(channel: Channel, patience: Duration) -> Self {
        Self { channel, patience, last_beat: Instant::now() }
    }

    /// A failure here is left for [`Self::watch`] to notice, since that may yet get a farewell.
    pub(crate) fn send(&mut self, control: ControlMessage) {
        let _ = self.channel.outlet.send(&control.to_bytes());
    }

    /// Shows the process `peer` that `own` lives, and sees whether it has left. It may have met all
    /// the others and begun its work, so what it has sent is kept for the link.
    pub(crate) fn watch(&mut self, [own, peer]: [usize; 2]) -> Result<(), LostPeer> {
        if self.last_beat.elapsed() >= self.patience / BEATS {
            self.send(ControlMessage::Heartbeat);
            self.last_beat = Instant::now();
        }
        let error = loop {
            if let Err(error) = self.channel.inlet.receive() {
                break error;
            }
        };
        if error.kind() == io::ErrorKind::WouldBlock {
            return Ok(());
        }
        let last_words = self.channel.inlet.unread().last_chunk().and_then(ControlMessage::read);
        let told = last_words.and_then(|control| control.loss([own, peer]));
        Err(told.unwrap_or((peer, disconnection(&error, self.patience))))
    }
}
