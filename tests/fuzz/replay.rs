//! The targets without a fuzzer.

use std::panic;

use fastrand::Rng;

use crate::seeds::{self, PIECES};
use crate::targets::{TARGETS, redacts_in_one_go};

#[test]
fn damaged_examples() {
    for target in TARGETS {
        let seeds = seeds::of(target);
        for seed in 0..400 {
            let mut random = Rng::with_seed(seed);
            let mut input = random.choice(&seeds).unwrap().clone();
            for _ in 0..random.usize(..7) {
                let start = random.usize(1..=input.len());
                let end = (start + random.usize(..3).pow(3)).min(input.len());
                input.splice(start..end, random.choice(PIECES).unwrap().bytes());
            }
            let survived = panic::catch_unwind(|| target.run(&input));
            assert!(survived.is_ok(), "{}: {:?}", target.name, String::from_utf8_lossy(&input));
        }
    }
}

#[test]
fn earlier_finds() {
    redacts_in_one_go("", b"token:  mcpassword=p");
}
