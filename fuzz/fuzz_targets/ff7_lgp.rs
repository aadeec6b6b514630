//! Replacing an entry of any archive leaves every other as it was.
#![no_main]

use vblank_ff7::format::lgp;

libfuzzer_sys::fuzz_target!(|archive: &[u8]| {
    let Ok(before) = lgp::entries(archive) else { return };
    let Ok(changed) = lgp::replace(archive, &[(0, b"new")]) else { return };
    let after = lgp::entries(&changed).unwrap();
    assert_eq!(after[0].data(&changed).unwrap(), b"new");
    for (old, new) in before.iter().zip(&after).skip(1) {
        if let Ok(data) = old.data(archive) {
            assert_eq!(new.data(&changed).unwrap(), data);
        }
    }
});
