//! The key of a cluster, and who may join one. All of it is on loopback.

use std::fs;
use std::io;
use std::net::TcpStream;
use std::thread::sleep;
use std::time::Duration;

use crate::checkpoints::spawn;
use crate::cluster::{Site, ending, error_of};
use crate::{cubarium, printed, refusal};

const TABLE: &str = "twist table floppy";

#[test]
fn a_caller_without_the_key_neither_joins_a_run_nor_ends_it() {
    let site = Site::new(2);
    let mut first = spawn(site.process(TABLE, 1));
    let echo = loop {
        match TcpStream::connect(&site.addresses[0]) {
            Ok(socket) => break socket,
            Err(_) => assert!(first.try_wait().unwrap().is_none()),
        }
        sleep(Duration::from_millis(2));
    };
    std::thread::spawn(move || io::copy(&mut &echo, &mut &echo));

    let mut outsider = site.process(TABLE, 2);
    outsider.arg("--key").arg(site.file("other.key"));
    assert!(refusal(outsider).contains("has another key"));

    let expected = printed(cubarium(TABLE));
    assert_eq!(printed(site.process(TABLE, 2)), expected);
    assert_eq!(ending(first), (Some(0), expected, String::new()));
}

#[test]
fn the_key_is_made_beside_the_hosts_for_its_owner_alone() {
    let site = Site::new(1);
    let key = site.file("cubarium.key");
    printed(site.process(TABLE, 1));
    let made = fs::read(&key).unwrap();
    printed(site.process(TABLE, 1));
    assert_eq!(fs::read(&key).unwrap(), made);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;

        assert_eq!(fs::metadata(&key).unwrap().permissions().mode() & 0o777, 0o600);
        fs::set_permissions(&key, fs::Permissions::from_mode(0o640)).unwrap();
        assert!(refusal(site.process(TABLE, 1)).contains("other users may read"));
    }
    fs::write(&key, &made[..made.len() - 9]).unwrap();
    assert!(refusal(site.process(TABLE, 1)).contains("not a cluster's key"));
}

#[test]
fn jobs_whose_lists_of_hosts_differ_do_not_pair_up() {
    let site = Site::new(3);
    let start = |number: usize, last: usize| {
        let hosts = site.file(&format!("hosts-{number}"));
        fs::write(&hosts, format!("{}\n{}", site.addresses[0], site.addresses[last])).unwrap();
        let mut command = cubarium(&format!("{TABLE} --process {number} --hosts"));
        command.arg(hosts);
        spawn(command)
    };
    for error in [start(1, 1), start(2, 2)].map(error_of) {
        assert!(error.contains("has other hosts in its list"), "{error}");
    }
}

#[test]
fn a_checkpoint_or_its_twin_is_of_one_process_only() {
    let site = Site::new(2);
    assert!(site.start(TABLE).into_iter().all(|child| ending(child).0 == Some(0)));
    for ending in ["", "twin"] {
        let [own, other] = [1, 2].map(|number| site.checkpoint(number).with_extension(ending));
        let bytes = fs::read(&own).unwrap();
        fs::copy(other, &own).unwrap();
        let mut command = site.process(TABLE, 1);
        command.arg("--checkpoint").arg(site.checkpoint(1));
        assert!(refusal(command).contains("process 2/2, and not of"));
        fs::write(own, bytes).unwrap();
    }
}
