//! Patches, applied by the formats' descriptions.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::properties::seeded;
use crate::support::{changed, made_up};

fn take<'a>(rest: &mut &'a [u8], count: usize) -> &'a [u8] {
    rest.split_off(..count).unwrap()
}

fn apply_ips(mut image: Vec<u8>, patch: &[u8]) -> Vec<u8> {
    let number =
        |bytes: &[u8]| bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte));
    let rest = &mut patch.strip_prefix(b"PATCH").unwrap();
    while !rest.starts_with(b"EOF") {
        let at = number(take(rest, 3));
        let bytes = match number(take(rest, 2)) {
            0 => {
                let count = number(take(rest, 2));
                take(rest, 1).repeat(count)
            }
            count => take(rest, count).to_vec(),
        };
        image.resize(image.len().max(at + bytes.len()), 0);
        image[at..at + bytes.len()].copy_from_slice(&bytes);
    }
    image
}

fn apply_bps(source: &[u8], patch: &[u8]) -> Vec<u8> {
    fn number(rest: &mut &[u8]) -> usize {
        let byte = usize::from(take(rest, 1)[0]);
        if byte >= 0x80 { byte - 0x80 } else { byte + 128 * (number(rest) + 1) }
    }
    let rest = &mut patch.strip_prefix(b"BPS1").unwrap();
    let sizes = [(); 3].map(|()| number(rest));
    let (mut target, mut from) = (Vec::new(), 0);
    while rest.len() > 12 {
        let action = number(rest);
        let count = action / 4 + 1;
        match action % 4 {
            0 => target.extend_from_slice(&source[target.len()..][..count]),
            1 => target.extend_from_slice(take(rest, count)),
            _ => {
                from += number(rest) / 2;
                (from..from + count).for_each(|at| target.push(target[at]));
                from += count;
            }
        }
    }
    assert_eq!(sizes, [source.len(), target.len(), 0]);
    let sums = [source, &target, &patch[..patch.len() - 4]]
        .map(|bytes| crc32fast::hash(bytes).to_le_bytes());
    assert_eq!(*rest, sums.as_flattened());
    target
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn both_patches_give_the_edited_rom(
        writes in vec((0x12_0000..0x20_0000usize, vec(any::<u8>(), 1..4), 1..40_000usize), 0..5),
    ) {
        let edited = changed(made_up(), |image| {
            for (at, bytes, times) in &writes {
                let bytes = bytes.repeat(*times);
                image.resize(image.len().max(at + bytes.len()), 0);
                image[*at..at + bytes.len()].copy_from_slice(&bytes);
            }
        });
        let (base, wanted) = (made_up().to_bytes(), edited.to_bytes());
        prop_assert!(apply_bps(&base, &edited.bps_from(made_up())) == wanted);
        prop_assert!(apply_ips(base, &edited.ips_from(made_up(), false)) == wanted);
    }
}

#[test]
fn an_ips_record_never_starts_where_it_would_spell_its_end() {
    let base = changed(made_up(), |image| image.resize(0x46_0000, 0));
    for (header, at) in [(0, 0x45_4F46), (512, 0x45_4D46)] {
        let edited = changed(&base, |image| image[at..at + 20].fill(1));
        let with_header = |image: Vec<u8>| [vec![0; header], image].concat();
        assert!(
            apply_ips(with_header(base.to_bytes()), &edited.ips_from(&base, header > 0))
                == with_header(edited.to_bytes())
        );
    }
}
