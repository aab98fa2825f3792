//! Rendezvous on loopback, at which one process misbehaves at a chosen moment.

use std::thread;

use super::*;

const PATIENCE: Duration = Duration::from_secs(60);

struct Site {
    hosts: Hosts,
    key: Key,
    job: Job,
}

impl Site {
    fn new(count: usize) -> Self {
        let ports: Vec<_> = (0..count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
        let lines = ports.iter().map(|port| format!("{}\n", port.local_addr().unwrap()));
        let hosts = Hosts::read(&lines.collect::<String>()).unwrap();
        Self { hosts, key: Key::generate().unwrap(), job: Job::new() }
    }

    fn rendezvous(&self, index: usize) -> Rendezvous<'_> {
        let parameters = RunParameters {
            processes: self.hosts.count(),
            hosts: 0,
            label: String::new(),
            fingerprint: 0,
            has_checkpoint: false,
            patience: PATIENCE,
        };
        let name = Identity { version: "0.1".to_owned(), index };
        Rendezvous { hosts: &self.hosts, key: &self.key, name, parameters, job: &self.job }
    }

    /// Greets the process `called` as the one with this index, and does no more.
    fn greet(&self, called: usize, index: usize) -> Channel {
        let own = self.rendezvous(index);
        let greeting = postcard::to_stdvec(&(own.name, own.parameters)).unwrap();
        let began = Instant::now();
        let mut call = None;
        while began.elapsed() < PATIENCE {
            let open =
                call.take().or_else(|| Call::dial(self.hosts.address(called), &self.key).ok());
            match open.map(|call| call.listen(&greeting)) {
                Some(CallProgress::Greeting(channel, _)) => return channel,
                Some(CallProgress::Nothing(waiting)) => call = Some(waiting),
                _ => {}
            }
            sleep(POLL);
        }
        panic!("process {called} does not answer");
    }
}

fn refusal(rendezvous: &Rendezvous<'_>) -> String {
    rendezvous.hold().err().unwrap().to_string()
}

#[test]
fn processes_of_two_versions_both_refuse() {
    let site = Site::new(2);
    let mut newer = site.rendezvous(1);
    newer.name.version = "0.2".to_owned();
    thread::scope(|scope| {
        let second = scope.spawn(|| refusal(&newer));
        let expected = format!("{} runs cubarium 0.2, and this is 0.1", site.hosts.peer(1));
        assert_eq!(refusal(&site.rendezvous(0)), expected);
        assert!(second.join().unwrap().ends_with("runs cubarium 0.1, and this is 0.2"));
    });
}

#[test]
fn a_process_that_dies_while_another_is_awaited_is_blamed_to_all_who_were_met() {
    let site = Site::new(4);
    thread::scope(|scope| {
        let first = scope.spawn(|| refusal(&site.rendezvous(0)));
        let mut witness = PeerChannel::new(site.greet(0, 1), PATIENCE);
        drop(site.greet(0, 2));
        let expected = format!("lost {}: its connection closed", site.hosts.peer(2));
        assert_eq!(first.join().unwrap(), expected);
        witness.channel.socket().set_nonblocking(false).unwrap();
        assert_eq!(witness.watch([1, 0]), Err((2, Disconnection::Reported)));
    });
}

#[test]
fn a_process_that_is_started_twice_is_blamed() {
    let site = Site::new(3);
    thread::scope(|scope| {
        let first = scope.spawn(|| refusal(&site.rendezvous(0)));
        let _both = [site.greet(0, 1), site.greet(0, 1)];
        assert_eq!(first.join().unwrap(), format!("{} is started twice", site.hosts.peer(1)));
    });
}
