//! Any IPS or BPS patch: applied, and then written and applied again.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use vblank_ff5::Rom;

static BASE: LazyLock<Rom> = LazyLock::new(|| {
    let mut image = vec![0; 2 << 20];
    image[0xFFC0..][..15].copy_from_slice(b"FINAL FANTASY 5");
    Rom::new(Path::new("ff5.sfc"), image).unwrap()
});

/// Gives `actions` the base's size and the sums that let them be reached. They start with the
/// target's size.
fn bps(actions: &[u8]) -> Vec<u8> {
    static BASE_CRC: LazyLock<u32> = LazyLock::new(|| crc32fast::hash(&BASE.to_bytes()));
    let mut patch =
        [b"BPS1\x00\x7F\xFE", actions, &BASE_CRC.to_le_bytes(), &BASE_CRC.to_le_bytes()].concat();
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((form, rest)) = input.split_first() else { return };
    let patch = match form % 4 {
        0 => rest.to_vec(),
        1 => bps(rest),
        _ => [b"PATCH", rest, b"EOF"].concat(),
    };
    let path = Path::new("a.ips");
    if let Ok(rom) = BASE.with_patch(path, &patch, form % 4 == 3) {
        let again = BASE.with_patch(path, &rom.bps_from(&BASE), false);
        assert!(again.unwrap().to_bytes() == rom.to_bytes());
    }
});
