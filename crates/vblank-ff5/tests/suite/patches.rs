//! Patches written, which are applied here by the formats' descriptions, and patches read.

use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;
use vblank_ff5::Rom;

use crate::properties::seeded;
use crate::support::*;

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
        for patch in [edited.bps_from(made_up()), edited.ips_from(made_up(), false)] {
            prop_assert!(patched(made_up(), &patch, false) == Ok(wanted.clone()));
        }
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

fn patched(base: &Rom, patch: &[u8], ips_header: bool) -> Result<Vec<u8>, String> {
    let rom = base.with_patch(Path::new("a.ips"), patch, ips_header);
    rom.map(|rom| rom.to_bytes()).map_err(|error| error.to_string())
}

/// Row 0x33 gets the sound 7.
const SOUND: &[u8] = b"PATCH\x18\x39\xEF\x00\x01\x07EOF";

/// A BPS patch for the made-up image that says it makes `target`.
fn bps(numbers_and_bytes: &[&[usize]], target: &[u8]) -> Vec<u8> {
    let mut patch = b"BPS1".to_vec();
    for part in [&[2 << 20, target.len(), 0][..]].iter().chain(numbers_and_bytes) {
        for &number in *part {
            let mut rest = number;
            while rest >= 0x80 {
                patch.push(rest as u8 & 0x7F);
                rest = rest / 0x80 - 1;
            }
            patch.push(rest as u8 | 0x80);
        }
    }
    [&made_up().to_bytes()[..], target]
        .iter()
        .for_each(|file| patch.extend(crc32fast::hash(file).to_le_bytes()));
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}

#[test]
fn all_four_bps_actions_are_read() {
    let (base, action) =
        (made_up().to_bytes(), |kind: usize, length: usize| (length - 1) << 2 | kind);
    let (rows, literal) = (0x18_38EC, 0x85);
    let tail =
        [&base[rows + 10..][..5], &base[rows..][..5], &[literal; 4], &base[rows + 10..][..3]]
            .concat();
    let target = [base, tail].concat();
    let patch = bps(
        &[
            &[action(0, 2 << 20)],
            &[action(2, 5), (rows + 10) << 1],
            &[action(2, 5), 15 << 1 | 1],
            &[action(1, 1), usize::from(literal & 0x7F)],
            &[action(3, 3), ((2 << 20) + 10) << 1],
            &[action(3, 3), 13 << 1 | 1],
        ],
        &target,
    );
    assert!(patched(made_up(), &patch, false) == Ok(target));
}

#[test]
fn ips_fills_grows_and_cuts_with_or_without_a_copier_header() {
    let headered = changed(made_up(), |image| drop(image.splice(..0, [7; 512])));
    let wanted = changed(made_up(), |image| image.extend([9; 0x400])).to_bytes();
    for (ips_header, patch) in [
        (false, b"PATCH\x20\0\0\0\0\x08\0\x09EOF\x20\x04\0"),
        (true, b"PATCH\x20\x02\0\0\0\x08\0\x09EOF\x20\x06\0"),
    ] {
        assert!(patched(made_up(), patch, ips_header).unwrap() == wanted);
        assert!(
            patched(&headered, patch, ips_header).unwrap() == [&[7; 512][..], &wanted].concat()
        );
        assert!(patched(made_up(), patch, !ips_header).unwrap_err().contains("`--ips-header`"));
    }
}

#[test]
fn a_patch_that_is_damaged_or_for_another_rom_says_so() {
    let hack = edited(made_up(), "effect 1 sound=1");
    let (good, other) = (hack.bps_from(made_up()), edited(made_up(), "effect 2 sound=1"));
    let mut flipped = good.clone();
    flipped[14] ^= 1;
    for (base, patch, wanted) in [
        (made_up(), SOUND[..SOUND.len() - 3].to_vec(), "the patch is cut short (get a fresh"),
        (made_up(), good[..good.len() - 1].to_vec(), "its own CRC32 is wrong"),
        (made_up(), flipped, "its own CRC32 is wrong"),
        (
            made_up(),
            bps(&[&[((2 << 20) - 1) << 2]], &hack.to_bytes()),
            "its result does not have the CRC32",
        ),
        (made_up(), b"UPS1".to_vec(), "neither an IPS nor a BPS"),
        (
            made_up(),
            b"PATCHEOF\x01\0\0".to_vec(),
            "the patch is for another ROM: after it, the image is cut short",
        ),
        (
            made_up(),
            hack.ips_from(made_up(), true),
            "for a ROM with a copier header (give `--ips-header`)",
        ),
        (
            made_up(),
            [b"PATCH", &b"\0\0\0\0\0\xFF\xFF\0".repeat(1100)[..]].concat(),
            "more than 64 MiB",
        ),
        (
            &other,
            good.clone(),
            "the patch is for another ROM: it needs an image of 2097152 bytes with CRC32",
        ),
        (&hack, good, "ff5.sfc already has this patch"),
    ] {
        let error = patched(base, &patch, false).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_records_or_actions_give_a_rom_or_an_error(bytes in vec(any::<u8>(), 0..24), numbers in vec(0..1usize << 24, 0..6)) {
        let ips = [b"PATCH", &bytes[..], b"EOF"].concat();
        prop_assert!(patched(made_up(), &ips, false).map_or(true, |rom| rom == apply_ips(made_up().to_bytes(), &ips)));
        prop_assert!(patched(made_up(), &bps(&[&numbers], &bytes), false).is_err());
    }
}

#[test]
fn a_patch_is_a_source_whose_texts_lie_on_top_of_it() {
    let files = with_rom().with("hack.ips", SOUND);
    assert!(
        try_open(&files, "hack.ips", json!({})).err().unwrap().to_string().contains("`--rom FILE`")
    );
    let hack = try_open(&files, "hack.ips", json!({ "rom": "ff5.sfc" })).unwrap();
    let written = hack.disassemble(Some("0x33"), Path::new(""), &Default::default()).unwrap().value;
    assert!(written[0].content.starts_with(b"rom \"ff5.sfc\" patch=\"hack.ips\"\n"));
    let files = files.with("a.ff5", "rom \"ff5.sfc\" patch=\"hack.ips\"\neffect $33 palette=1");
    let book = vblank_ff5::Spellbook::open(&files, Path::new("a.ff5")).unwrap();
    let row = book.program().rows()[0x33];
    assert_eq!((row.sound, row.palette), (7, 1));
    let image = asm(&files, "a.ff5 hack.ips", json!({})).unwrap().value;
    assert_eq!(as_rom(&image).program().0.rows()[0x33], row);
    assert!(
        asm(&files, "a.ff5", json!({})).unwrap().notes[0].message.contains("on top of hack.ips")
    );
    assert!(open(&files, "ff5.sfc").could_have_assembled(
        &["hack.ips".into()],
        Path::new("a.sfc"),
        &image
    ));
}

#[test]
fn two_patches_that_disagree_name_the_spells_and_the_later_wins() {
    let [first, agrees, differs] = [
        "effect $33 sound=1\neffect 1 sound=1",
        "effect $33 sound=1\neffect 2 sound=2",
        "effect $33 sound=3",
    ]
    .map(|text| edited(made_up(), text));
    for (ending, write) in [
        ("ips", (|rom| rom.ips_from(made_up(), false)) as fn(&Rom) -> Vec<u8>),
        ("bps", |rom| rom.bps_from(made_up())),
    ] {
        let stack = |second: &Rom| {
            let files = with_rom()
                .with(format!("a.{ending}"), write(&first))
                .with(format!("b.{ending}"), write(second));
            let done = asm(&files, &format!("a.{ending} b.{ending}"), json!({})).unwrap();
            let conflicts = done
                .notes
                .into_iter()
                .filter(|note| note.code == "patch-conflict")
                .map(|note| note.message);
            let rows = as_rom(&done.value).program().0.rows().to_vec();
            ([1, 0x33].map(|row| rows[row].sound), conflicts.collect::<Vec<_>>())
        };
        assert_eq!(stack(&agrees), ([1, 1], vec![]));
        let conflict = format!(
            "a.{ending} and b.{ending} write different bytes to 1 place from D8/39EF on, which concerns row 0x33"
        );
        assert_eq!(stack(&differs), ([1, 3], vec![conflict]));
    }
}

#[test]
fn an_ips_patch_whose_checksum_comes_out_wrong_is_doubted() {
    let patch = edited(made_up(), "effect $33 sound=1").ips_from(made_up(), false);
    let codes = |base: &Rom| {
        let files = with_rom().with("ff5.sfc", base.to_bytes()).with("a.ips", &patch);
        let findings = try_open(&files, "a.ips", json!({ "rom": "ff5.sfc" })).unwrap().check();
        Vec::from_iter(findings.into_iter().map(|finding| finding.code))
    };
    assert_eq!(codes(made_up()), [""; 0]);
    assert_eq!(codes(&edited(made_up(), "effect 1 sound=1")), ["doubtful-patch"]);
}
