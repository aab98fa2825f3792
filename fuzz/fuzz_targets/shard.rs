//! What a shard's output holds, as if its checksum were right. The input is changes to a true one.

#![no_main]

use std::ops::ControlFlow;
use std::sync::LazyLock;

use cubarium_fuzz::{changed, job, packing};
use cubarium_pack_formats::pack::job::Shard;
use cubarium_pack_formats::pack::{Count, Packer, PieceSet, Puzzle, SurveyOptions};
use libfuzzer_sys::fuzz_target;
use serde_json::{from_slice, to_vec};

static PUZZLE: LazyLock<Puzzle> = LazyLock::new(packing);
static SHARES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let (packer, mut sieve) = (Packer::new(&PUZZLE, &job()).unwrap(), SurveyOptions::default());
    sieve.max_listed = 2;
    let shares = [
        to_vec(&packer.count_shard(Shard::WHOLE).unwrap()),
        to_vec(&packer.by_pieces_shard(Shard::WHOLE).unwrap()),
        to_vec(&packer.apart_shard(&sieve, Shard::WHOLE).unwrap()),
    ];
    shares.map(Result::unwrap)
});

fuzz_target!(|changes: &[u8]| {
    let [count, sets, survey] = SHARES.each_ref().map(|share| changed(share, changes));
    let _ = from_slice(&count).map(|share| Count::of_shares(&[share]));
    let _ = from_slice(&sets).map(|share| PieceSet::of_shares(&PUZZLE, &[share], 2));
    let _ = from_slice(&survey).map(|share| {
        let packer = Packer::new(&PUZZLE, &job()).unwrap();
        packer.apart_of_shares(
            &SurveyOptions::default(),
            vec![share],
            Some(&mut |_, _| ControlFlow::Continue(())),
        )
    });
});
