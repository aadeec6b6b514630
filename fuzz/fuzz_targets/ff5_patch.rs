//! Any IPS or BPS patch on a small file, and the patches between any two files.
//!
//! The readers are private and know nothing of the game. Taking them by their paths spares each run
//! an image of 2 MiB.
#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../crates/vblank-ff5/src/limits.rs"]
mod limits;
#[path = "../../crates/vblank-ff5/src/patch/mod.rs"]
mod patch;

use patch::bps::{self, Bps};
use patch::ips;

const MAX_LENGTH: usize = 1 << 12;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let source: Vec<u8> = (0..64).collect();
    let _ = ips::apply(&[ips::SIGNATURE, input].concat(), &mut source.clone(), MAX_LENGTH);
    // With its own CRC32 right, a patch's sizes and actions are reached.
    let mut sealed = [bps::SIGNATURE, input].concat();
    sealed.extend(crc32fast::hash(&sealed).to_le_bytes());
    let _ = Bps::read(&sealed).and_then(|patch| patch.apply(&source, MAX_LENGTH));

    let (old, new) = input.split_at(input.first().map_or(0, |&at| input.len().min(at.into())));
    let mut patched = old.to_vec();
    ips::apply(&ips::write(old, new, 0), &mut patched, input.len()).unwrap();
    assert_eq!(patched, new);
    assert_eq!(Bps::read(&bps::write(old, new)).unwrap().apply(old, input.len()).unwrap(), new);
});
