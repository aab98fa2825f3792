//! The link's own messages, which go between timely's: heartbeats, and a farewell that names the
//! process that ends the run. They are empty messages on channels that timely never reaches.

use std::io;
use std::time::Duration;

use timely::communication::networking::MessageHeader;

use crate::Disconnection;

pub(crate) const HEADER_BYTES: usize = 48;
const HEARTBEAT: usize = u32::MAX as usize;
const FAREWELL: usize = HEARTBEAT - 1;
const REFUSAL: usize = HEARTBEAT - 2;
/// The heartbeats that a process sends within another's patience.
pub(crate) const BEATS: u32 = 8;

/// A process that was lost, by index, and how.
pub(crate) type LostPeer = (usize, Disconnection);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ControlMessage {
    Heartbeat,
    /// The sender leaves because this process has stopped or is lost.
    Farewell(usize),
    /// The sender leaves because this process does not agree with it.
    Refusal(usize),
}

impl ControlMessage {
    pub(crate) fn to_bytes(self) -> Vec<u8> {
        match self {
            Self::Heartbeat => empty_message(HEARTBEAT, 0),
            Self::Farewell(culprit) => empty_message(FAREWELL, culprit),
            Self::Refusal(culprit) => empty_message(REFUSAL, culprit),
        }
    }

    /// The control message that a header is, if it is one.
    pub(crate) fn read(header: &[u8; HEADER_BYTES]) -> Option<Self> {
        match fields(header) {
            [HEARTBEAT, .., 0] => Some(Self::Heartbeat),
            [FAREWELL, culprit, .., 0] => Some(Self::Farewell(culprit)),
            [REFUSAL, culprit, .., 0] => Some(Self::Refusal(culprit)),
            _ => None,
        }
    }

    /// What it means to the process `own`, when `peer` has sent it.
    pub(crate) fn loss(self, [own, peer]: [usize; 2]) -> Option<LostPeer> {
        match self {
            Self::Heartbeat => None,
            Self::Farewell(culprit) if culprit == peer => Some((peer, Disconnection::Stopped)),
            Self::Farewell(culprit) if culprit == own => Some((peer, Disconnection::Closed)),
            Self::Farewell(culprit) => Some((culprit, Disconnection::Reported)),
            Self::Refusal(culprit) => Some((culprit, Disconnection::Refused)),
        }
    }
}

/// How a process was lost from which nothing more could be read within `patience`.
pub(crate) fn disconnection(error: &io::Error, patience: Duration) -> Disconnection {
    match error.kind() {
        io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => Disconnection::Silent(patience),
        io::ErrorKind::InvalidData => Disconnection::Garbled,
        _ => Disconnection::Closed,
    }
}

/// A header's channel, source, lower and upper target, and length. Timely's own parser wants the
/// body too.
pub(crate) fn fields(header: &[u8; HEADER_BYTES]) -> [usize; 5] {
    std::array::from_fn(|field| {
        usize::try_from(u64::from_be_bytes(header.as_chunks().0[field])).unwrap_or(usize::MAX)
    })
}

pub(crate) fn empty_message(channel: usize, source: usize) -> Vec<u8> {
    let header =
        MessageHeader { channel, source, target_lower: 0, target_upper: 0, length: 0, seqno: 0 };
    let mut bytes = Vec::new();
    // Writing to memory does not fail.
    let _ = header.write_to(&mut bytes);
    bytes
}
