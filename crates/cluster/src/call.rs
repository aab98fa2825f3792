//! A connection from its dialling to the other side's greeting. Only the dialling waits.

use std::io;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use crate::Key;
use crate::channel::{Channel, Handshake, Role};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) enum Call {
    Shaking(Handshake),
    /// This side's greeting has gone out.
    Greeting(Channel),
}

/// How far a call has come.
pub(crate) enum CallProgress {
    Nothing(Call),
    /// The other side has the key, and has said this.
    Greeting(Channel, Vec<u8>),
    OtherKey,
    Failure(io::Error),
}

impl Call {
    pub(crate) fn dial(address: &str, key: &Key) -> io::Result<Self> {
        Handshake::begin(connect(address)?, Role::Caller, key).map(Self::Shaking)
    }

    pub(crate) fn answer(socket: TcpStream, key: &Key) -> io::Result<Self> {
        Handshake::begin(socket, Role::Listener, key).map(Self::Shaking)
    }

    /// Goes on as far as what has arrived allows. A greeting must fit in one frame.
    pub(crate) fn listen(mut self, greeting: &[u8]) -> CallProgress {
        let step = match &mut self {
            Self::Shaking(handshake) => handshake.listen(),
            Self::Greeting(channel) => channel.inlet.receive(),
        };
        match (step, self) {
            (Err(error), call) => match error.kind() {
                io::ErrorKind::WouldBlock => CallProgress::Nothing(call),
                io::ErrorKind::InvalidData => CallProgress::OtherKey,
                _ => CallProgress::Failure(error),
            },
            (Ok(()), Self::Shaking(handshake)) => {
                let greet = |mut channel: Channel| channel.outlet.send(greeting).map(|()| channel);
                match handshake.finish().and_then(greet) {
                    Ok(channel) => Self::Greeting(channel).listen(greeting),
                    Err(error) => CallProgress::Failure(error),
                }
            }
            (Ok(()), Self::Greeting(mut channel)) => {
                let theirs = channel.inlet.take_unread();
                CallProgress::Greeting(channel, theirs)
            }
        }
    }
}

/// The addresses of a host. One that stands for every address of a machine is not among them.
pub(crate) fn resolve(host: &str) -> io::Result<Vec<SocketAddr>> {
    let addresses: Vec<_> =
        host.to_socket_addrs()?.filter(|own| !own.ip().is_unspecified()).collect();
    if addresses.is_empty() {
        Err(io::Error::other("the name has no single address"))
    } else {
        Ok(addresses)
    }
}

fn connect(address: &str) -> io::Result<TcpStream> {
    let mut failure = io::ErrorKind::NotFound.into();
    for address in resolve(address)? {
        match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
            // A call to a free port of one's own machine can be given that very port, and meet itself.
            Ok(socket) if socket.local_addr()? == address => {
                failure = io::ErrorKind::ConnectionRefused.into()
            }
            Ok(socket) => return Ok(socket),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_address_of_everything_is_never_used() {
        assert!(["0.0.0.0:7000", "[::]:7000"].into_iter().all(|host| resolve(host).is_err()));
        assert_eq!(resolve("127.0.0.1:7000").unwrap().len(), 1);
    }
}
