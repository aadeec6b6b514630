//! Any bytes unpack or are refused, and survive packing.
#![no_main]

use vblank_ff7::format::lzs;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = lzs::unpack(bytes);
    let stream = [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    let data = lzs::unpack(&stream).unwrap();
    assert_eq!(lzs::unpack(&lzs::pack(&data)).unwrap(), data);
});
