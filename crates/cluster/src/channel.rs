//! A connection that only holders of the key can open, read or change.
//!
//! It is the Noise protocol below. Each side first sends [`MAGIC`], and from then on frames:
//! `length, u16 │ Noise message`. The caller's first frame could be a replay, so a side is trusted
//! only once its greeting has come, which is the first frame under the connection's own keys.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use snow::{Builder, HandshakeState, StatelessTransportState};

use crate::Key;

const PROTOCOL: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
/// It ends in the version of the link.
const MAGIC: &[u8; 16] = b"cubarium link 2\n";
const LENGTH_BYTES: usize = 2;
const LONGEST_FRAME: usize = u16::MAX as usize;
const TAG_BYTES: usize = 16;
const LONGEST_HANDSHAKE: usize = 64;

/// Bytes that are on their way in, on a socket that may have only some of them yet.
#[derive(Default)]
struct PartialRead {
    bytes: Vec<u8>,
    filled: usize,
}

impl PartialRead {
    /// The first `length` bytes since the last frame. After `WouldBlock`, it can be called again.
    fn first(&mut self, length: usize, mut socket: &TcpStream) -> io::Result<&[u8]> {
        self.bytes.resize(self.bytes.len().max(length), 0);
        while self.filled < length {
            match socket.read(&mut self.bytes[self.filled..length]) {
                Ok(0) => return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "it hung up")),
                Ok(read) => self.filled += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(&self.bytes[..length])
    }

    fn frame(&mut self, socket: &TcpStream) -> io::Result<&[u8]> {
        let length = self.first(LENGTH_BYTES, socket)?;
        let end = LENGTH_BYTES + usize::from(u16::from_le_bytes([length[0], length[1]]));
        self.first(end, socket)?;
        self.filled = 0;
        Ok(&self.bytes[LENGTH_BYTES..end])
    }
}

/// Sends the frame that `fill` writes into `buffer`.
fn send_frame(
    mut socket: &TcpStream,
    buffer: &mut [u8],
    fill: impl FnOnce(&mut [u8]) -> Result<usize, snow::Error>,
) -> io::Result<()> {
    let length = fill(&mut buffer[LENGTH_BYTES..]).map_err(io::Error::other)?;
    buffer[..LENGTH_BYTES].copy_from_slice(&(length as u16).to_le_bytes());
    socket.write_all(&buffer[..LENGTH_BYTES + length])
}

/// Which end of a connection this is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Caller,
    Listener,
}

/// A connection whose keys are not yet agreed. Its socket does not block.
pub(crate) struct Handshake {
    socket: TcpStream,
    noise: Box<HandshakeState>,
    arriving: PartialRead,
    has_heard_magic: bool,
}

impl Handshake {
    pub(crate) fn begin(mut socket: TcpStream, role: Role, key: &Key) -> io::Result<Self> {
        let noise = PROTOCOL.parse().and_then(|protocol| {
            let builder = Builder::new(protocol).prologue(MAGIC)?.psk(0, key.secret())?;
            match role {
                Role::Caller => builder.build_initiator(),
                Role::Listener => builder.build_responder(),
            }
        });
        let noise = Box::new(noise.map_err(io::Error::other)?);
        socket.set_nodelay(true)?;
        socket.set_nonblocking(true)?;
        socket.write_all(MAGIC)?;
        let mut handshake =
            Self { socket, noise, arriving: PartialRead::default(), has_heard_magic: false };
        if role == Role::Caller {
            handshake.speak()?;
        }
        Ok(handshake)
    }

    fn speak(&mut self) -> io::Result<()> {
        let mut buffer = [0; LENGTH_BYTES + LONGEST_HANDSHAKE];
        send_frame(&self.socket, &mut buffer, |frame| self.noise.write_message(&[], frame))
    }

    /// Hears the other side, and answers. It fails with `WouldBlock` until that has spoken, and with
    /// `InvalidData` if it has another key.
    pub(crate) fn listen(&mut self) -> io::Result<()> {
        if !self.has_heard_magic {
            if self.arriving.first(MAGIC.len(), &self.socket)? != MAGIC {
                return Err(io::Error::other("what answers there is not this version of cubarium"));
            }
            self.arriving.filled = 0;
            self.has_heard_magic = true;
        }
        let frame = self.arriving.frame(&self.socket)?;
        if self.noise.read_message(frame, &mut []).is_err() {
            // An empty frame fails the caller's handshake in the same way, so that it knows why.
            let _ = send_frame(&self.socket, &mut [0; LENGTH_BYTES], |_| Ok(0));
            return Err(io::ErrorKind::InvalidData.into());
        }
        if self.noise.is_handshake_finished() { Ok(()) } else { self.speak() }
    }

    /// The connection, once [`Self::listen`] has succeeded.
    pub(crate) fn finish(self) -> io::Result<Channel> {
        let cipher = self.noise.into_stateless_transport_mode().map_err(io::Error::other)?;
        let session = Arc::new(Session { socket: Arc::new(self.socket), cipher });
        let outlet = SendHalf { session: Arc::clone(&session), frames: 0, buffer: Vec::new() };
        let inlet = ReceiveHalf {
            session,
            frames: 0,
            arriving: self.arriving,
            plain: Vec::new(),
            taken: 0,
        };
        Ok(Channel { outlet, inlet })
    }
}

/// What the two directions of a connection share.
struct Session {
    socket: Arc<TcpStream>,
    cipher: StatelessTransportState,
}

/// The two directions of a connection, which different threads may use.
pub(crate) struct Channel {
    pub(crate) outlet: SendHalf,
    pub(crate) inlet: ReceiveHalf,
}

impl Channel {
    pub(crate) fn socket(&self) -> &Arc<TcpStream> {
        &self.outlet.session.socket
    }
}

pub(crate) struct SendHalf {
    session: Arc<Session>,
    /// The number sent, which is the next one's nonce.
    frames: u64,
    buffer: Vec<u8>,
}

impl SendHalf {
    pub(crate) fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.resize(LENGTH_BYTES + LONGEST_FRAME, 0);
        for part in bytes.chunks(LONGEST_FRAME - TAG_BYTES) {
            let nonce = self.frames;
            self.frames += 1;
            let seal = |frame: &mut [u8]| self.session.cipher.write_message(nonce, part, frame);
            send_frame(&self.session.socket, &mut self.buffer, seal)?;
        }
        Ok(())
    }
}

/// It fails with `InvalidData` at a frame that was changed, repeated, left out or made up.
pub(crate) struct ReceiveHalf {
    session: Arc<Session>,
    /// The number received, which is the next one's nonce.
    frames: u64,
    arriving: PartialRead,
    plain: Vec<u8>,
    /// How much of `plain` has been read.
    taken: usize,
}

impl ReceiveHalf {
    /// Adds the next frame to what is [unread](Self::unread).
    pub(crate) fn receive(&mut self) -> io::Result<()> {
        let frame = self.arriving.frame(&self.session.socket)?;
        self.plain.drain(..std::mem::take(&mut self.taken));
        let start = self.plain.len();
        self.plain.resize(start + frame.len(), 0);
        let opened = self.session.cipher.read_message(self.frames, frame, &mut self.plain[start..]);
        self.plain.truncate(start + opened.as_ref().map_or(0, |&length| length));
        self.frames += 1;
        opened.map(drop).map_err(|_| io::ErrorKind::InvalidData.into())
    }

    pub(crate) fn unread(&self) -> &[u8] {
        &self.plain[self.taken..]
    }

    /// Takes all that is unread.
    pub(crate) fn take_unread(&mut self) -> Vec<u8> {
        self.plain.split_off(self.taken)
    }
}

impl Read for ReceiveHalf {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread().is_empty() {
            self.receive()?;
        }
        let read = self.unread().read(buffer)?;
        self.taken += read;
        Ok(read)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::net::TcpListener;

    use super::*;

    /// The caller's end of a connection on loopback and the listener's, which block.
    fn connect(keys: [&Key; 2]) -> [io::Result<Channel>; 2] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let calling = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let caller = Handshake::begin(calling, Role::Caller, keys[0]).unwrap();
        let called = Handshake::begin(listener.accept().unwrap().0, Role::Listener, keys[1]);
        let [called, caller] = [called.unwrap(), caller].map(|mut end| {
            end.socket.set_nonblocking(false)?;
            end.listen().and_then(|()| end.finish())
        });
        [caller, called]
    }

    pub(crate) fn pair() -> [Channel; 2] {
        let key = Key::generate().unwrap();
        connect([&key, &key]).map(Result::unwrap)
    }

    #[test]
    fn both_ends_notice_another_key() {
        let keys = [(); 2].map(|()| Key::generate().unwrap());
        let errors = connect(keys.each_ref()).map(|end| end.err().map(|error| error.kind()));
        assert_eq!(errors, [Some(io::ErrorKind::InvalidData); 2]);
    }

    #[test]
    fn a_message_of_many_frames_comes_whole() {
        let [mut near, mut far] = pair();
        let message: Vec<u8> = (0..200_000u32).map(|at| (at % 251) as u8).collect();
        let mut heard = vec![0; message.len()];
        std::thread::scope(|scope| {
            scope.spawn(|| near.outlet.send(&message).unwrap());
            far.inlet.read_exact(&mut heard).unwrap();
        });
        assert!(heard == message);
    }

    #[test]
    fn a_frame_is_hidden_and_cannot_be_changed_or_repeated() {
        const MESSAGE: &[u8] = b"1234 positions";
        for is_changed in [false, true] {
            let [mut near, mut far] = pair();
            near.outlet.send(MESSAGE).unwrap();
            let mut frame = [0; LENGTH_BYTES + MESSAGE.len() + TAG_BYTES];
            far.socket().as_ref().read_exact(&mut frame).unwrap();
            assert!(!frame.windows(MESSAGE.len()).any(|run| run == MESSAGE));
            frame[LENGTH_BYTES] ^= u8::from(is_changed);
            near.socket().as_ref().write_all(&[frame, frame].concat()).unwrap();
            let mut heard = Vec::new();
            let error = far.inlet.read_to_end(&mut heard).unwrap_err();
            assert_eq!(error.kind(), io::ErrorKind::InvalidData);
            assert_eq!(heard, if is_changed { b"" } else { MESSAGE });
        }
    }
}
