//! What holds for any input.

use crate::adapter::run::Run;
use crate::adapter::setup::PlayKeys;
use crate::adapter::trace;
use crate::format::{lgp, lzs, read_field};
use crate::{Field, Script, check, dialogue, text};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use vblank_core::Location;

use super::data::fixture;
use super::rooms::assemble;

/// A fixture with some bytes of its script changed, the header's and tables' more often.
fn damaged_field() -> impl Strategy<Value = Field> {
    let fields = ["allops", "flow_00", "talk_00", "PSX_03.DAT"]
        .map(|name| read_field(&fixture(name)).unwrap());
    let changes =
        (vec((any::<Index>(), any::<u8>()), 0..40), vec((2..100usize, any::<u8>()), 0..3));
    (prop::sample::select(fields.to_vec()), changes).prop_filter_map(
        "unreadable",
        |(mut field, (anywhere, early))| {
            let mut bytes = field.script.bytes().to_vec();
            let length = bytes.len();
            anywhere
                .into_iter()
                .map(|(at, byte)| (at.index(length), byte))
                .chain(early)
                .for_each(|(at, byte)| bytes[at] = byte);
            field.script = Script::read(bytes).ok()?;
            Some(field)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn packed_bytes_unpack_to_themselves(runs in vec((vec(0..4u8, 1..30), 1..40usize), 0..30)) {
        let data: Vec<u8> = runs.iter().flat_map(|(run, times)| run.repeat(*times)).collect();
        prop_assert_eq!(lzs::unpack(&lzs::pack(&data)).unwrap(), data);
    }

    #[test]
    fn an_archive_holds_what_was_last_put_in(
        files in prop::collection::btree_map("[a-z0-9][a-z0-9_]{0,19}", vec(any::<u8>(), 0..50), 1..12),
        changes in vec((any::<Index>(), vec(any::<u8>(), 0..50)), 0..4),
    ) {
        let archive = lgp::write(&files.iter().map(|(name, data)| (name.as_str(), &data[..])).collect::<Vec<_>>()).unwrap();
        let changes: Vec<(usize, &[u8])> = changes.iter().map(|(at, data)| (at.index(files.len()), &data[..])).collect();
        let archive = lgp::replace(&archive, &changes).unwrap();
        let entries = lgp::entries(&archive).unwrap();
        prop_assert_eq!(entries.len(), files.len());
        for (index, entry) in entries.iter().enumerate() {
            let expected = changes.iter().rfind(|(at, _)| *at == index).map_or(&files[&entry.name][..], |(_, data)| data);
            prop_assert_eq!(entry.data(&archive).unwrap(), expected);
        }
    }

    #[test]
    fn dialogue_keeps_every_byte(bytes in vec(prop_oneof![any::<u8>(), Just(0xFE), Just(0xDD), Just(0xFA)], 0..60)) {
        for font in [dialogue::Font::Western, dialogue::Font::Japanese] {
            prop_assert_eq!(&font.encode(&font.decode(&bytes)).unwrap(), &bytes);
        }
    }

    #[test]
    fn any_readable_script_is_rebuilt_from_its_text(field in damaged_field()) {
        prop_assert!(assemble(&text::disassemble(&field)).field.script == field.script);
    }

    #[test]
    fn any_readable_script_is_checked_and_replays_alike(field in damaged_field()) {
        let findings = check::check(&field, &|offset| Location::address(std::path::Path::new("f"), None, offset.into()));
        prop_assert!(findings.iter().all(|finding| finding.location.is_some()));
        let mut run = Run::new(field, &PlayKeys::default()).unwrap();
        (0..10).for_each(|_| run.tick(None));
        let mut fork = run.clone();
        (0..10).for_each(|_| [&mut run, &mut fork].into_iter().for_each(|run| run.tick(None)));
        prop_assert_eq!(trace::frame(&run), trace::frame(&fork));
    }
}
