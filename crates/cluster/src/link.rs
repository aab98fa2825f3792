//! A socket that never fails timely.
//!
//! Timely panics when a socket fails, and waits for ever when one falls silent. So it is given a
//! link, which passes on only whole messages. When the socket fails, the link raises an alarm, shows
//! timely the mark that ends a stream cleanly, and swallows whatever timely still writes.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use timely::communication::allocator::zero_copy::stream::Stream;

use crate::Disconnection;
use crate::channel::{Channel, ReceiveHalf, SendHalf};
use crate::control::{
    ControlMessage, HEADER_BYTES, LostPeer, disconnection, empty_message, fields,
};

const LONGEST_MESSAGE: usize = u32::MAX as usize;

/// The first process that was lost.
pub(crate) type FirstLoss = OnceLock<LostPeer>;

/// One end of the connection between two processes.
pub(crate) struct Wire {
    socket: Arc<TcpStream>,
    own: usize,
    pub(crate) peer: usize,
    patience: Duration,
    first_loss: Arc<FirstLoss>,
    /// Held while a message is written.
    outlet: Mutex<SendHalf>,
    inlet: Mutex<ReceiveHalf>,
    pub(crate) sent: AtomicU64,
    /// Whether nothing more will be read.
    pub(crate) is_over: AtomicBool,
}

impl Wire {
    pub(crate) fn new(
        channel: Channel,
        [own, peer]: [usize; 2],
        patience: Duration,
        first_loss: Arc<FirstLoss>,
    ) -> io::Result<Self> {
        let socket = Arc::clone(channel.socket());
        socket.set_nonblocking(false)?;
        socket.set_read_timeout(Some(patience))?;
        Ok(Self {
            socket,
            own,
            peer,
            patience,
            first_loss,
            outlet: Mutex::new(channel.outlet),
            inlet: Mutex::new(channel.inlet),
            sent: AtomicU64::new(0),
            is_over: AtomicBool::new(false),
        })
    }

    /// A failure here is left for the reader to notice, since that may yet get a farewell.
    fn send(&self, messages: &[u8]) {
        let mut outlet = self.outlet.lock().unwrap_or_else(PoisonError::into_inner);
        if outlet.send(messages).is_ok() {
            self.sent.fetch_add(messages.len() as u64, Relaxed);
        }
    }

    pub(crate) fn beat(&self) {
        self.send(&ControlMessage::Heartbeat.to_bytes());
    }

    pub(crate) fn say_farewell(&self, culprit: usize) {
        self.send(&ControlMessage::Farewell(culprit).to_bytes());
        self.close(Shutdown::Write);
    }

    pub(crate) fn close(&self, how: Shutdown) {
        let _ = self.socket.shutdown(how);
    }

    fn fill(&self, bytes: &mut [u8]) -> Result<(), LostPeer> {
        let mut inlet = self.inlet.lock().unwrap_or_else(PoisonError::into_inner);
        inlet.read_exact(bytes).map_err(|error| (self.peer, disconnection(&error, self.patience)))
    }

    /// The header of timely's next message, and the length of its body.
    fn next_header(&self) -> Result<([u8; HEADER_BYTES], usize), LostPeer> {
        let mut header = [0; HEADER_BYTES];
        self.fill(&mut header)?;
        while let Some(control) = ControlMessage::read(&header) {
            control.loss([self.own, self.peer]).map_or(Ok(()), Err)?;
            self.fill(&mut header)?;
        }
        let [channel, _, lower, upper, length] = fields(&header);
        match (channel, length) {
            (0, 0) => Ok((header, 0)),
            (_, 1..=LONGEST_MESSAGE) if (lower, upper) == (self.own, self.own + 1) => {
                Ok((header, length))
            }
            _ => Err((self.peer, Disconnection::Garbled)),
        }
    }
}

/// A [`Wire`] as timely sees it. Timely writes whole messages in each call.
pub(crate) struct Link {
    wire: Arc<Wire>,
    /// A message that was too long for timely's buffer.
    waiting: io::Cursor<Vec<u8>>,
}

impl Link {
    pub(crate) fn new(wire: Arc<Wire>) -> Self {
        Self { wire, waiting: io::Cursor::default() }
    }

    /// Reads a whole message into `buffer` and returns its length, or else into `waiting`.
    fn receive(&mut self, buffer: &mut [u8]) -> Result<Option<usize>, LostPeer> {
        let (header, length) = self.wire.next_header()?;
        let total = HEADER_BYTES.saturating_add(length);
        let fits = total <= buffer.len();
        if !fits {
            self.waiting.get_mut().resize(total, 0);
            self.waiting.set_position(0);
        }
        let message = if fits { &mut buffer[..total] } else { self.waiting.get_mut() };
        message[..HEADER_BYTES].copy_from_slice(&header);
        self.wire.fill(&mut message[HEADER_BYTES..])?;
        self.wire.is_over.store(length == 0, Relaxed);
        Ok(fits.then_some(total))
    }
}

impl Read for Link {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_drained = self.waiting.position() == self.waiting.get_ref().len() as u64;
        if is_drained && !self.wire.is_over.load(Relaxed) {
            match self.receive(buffer) {
                Ok(Some(length)) => return Ok(length),
                Ok(None) => {}
                Err(loss) => {
                    let _ = self.wire.first_loss.set(loss);
                    self.wire.is_over.store(true, Relaxed);
                    // This frees a writer that waits for room.
                    self.wire.close(Shutdown::Both);
                    self.waiting = io::Cursor::new(empty_message(0, 0));
                }
            }
        }
        self.waiting.read(buffer)
    }
}

impl Write for Link {
    fn write(&mut self, messages: &[u8]) -> io::Result<usize> {
        self.wire.send(messages);
        Ok(messages.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::new(Arc::clone(&self.wire)))
    }

    /// Timely only ever asks for a blocking socket, which this is.
    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.wire.close(how);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use timely::communication::networking::MessageHeader;

    use super::*;

    /// What timely would read from a peer that sends these bytes and hangs up, and the alarm.
    fn heard(bytes: &[u8], buffer: usize) -> (Vec<u8>, Option<LostPeer>) {
        let [mut far, near] = crate::channel::tests::pair();
        far.outlet.send(bytes).unwrap();
        drop(far);
        let first_loss = Arc::new(FirstLoss::new());
        let wire =
            Wire::new(near, [0, 1], Duration::from_secs(60), Arc::clone(&first_loss)).unwrap();
        let mut link = Link::new(Arc::new(wire));
        let mut buffer = vec![0; buffer];
        let mut all = Vec::new();
        while let read @ 1.. = link.read(&mut buffer).unwrap() {
            all.extend(&buffer[..read]);
        }
        (all, first_loss.get().copied())
    }

    #[test]
    fn a_stream_that_is_cut_anywhere_ends_cleanly_after_its_last_whole_message() {
        let mut message = Vec::new();
        let header = MessageHeader {
            channel: 3,
            source: 1,
            target_lower: 0,
            target_upper: 1,
            length: 8,
            seqno: 0,
        };
        header.write_to(&mut message).unwrap();
        message.extend(b"contents");
        let beat = ControlMessage::Heartbeat.to_bytes();
        let end = empty_message(0, 0);
        let stream = [&beat[..], &message, &end].concat();
        for cut in 0..=stream.len() {
            let whole = if cut >= beat.len() + message.len() { &message[..] } else { &[] };
            let first_loss = (cut < stream.len()).then_some((1, Disconnection::Closed));
            for buffer in [7, 1000] {
                assert_eq!(
                    heard(&stream[..cut], buffer),
                    ([whole, &end].concat(), first_loss),
                    "{cut}"
                );
            }
        }
        assert_eq!(
            heard(&ControlMessage::Farewell(2).to_bytes(), 99),
            (end.clone(), Some((2, Disconnection::Reported)))
        );
        assert_eq!(heard(&[b'x'; 100], 99), (end, Some((1, Disconnection::Garbled))));
    }
}
