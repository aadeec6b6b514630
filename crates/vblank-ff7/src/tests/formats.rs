//! Files and archives, sound and damaged.

use crate::Field;
use crate::format::{self, FieldFile, lgp, lzs, read_field};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::data::{fixture, fixtures, suite};

fn refusal(file: &[u8]) -> String {
    read_field(file).map(drop).unwrap_err().to_string()
}

#[test]
fn every_fixture_reads_as_its_row_says() {
    let hash = |bytes: &[u8]| format!("{:x}", Sha256::digest(bytes));
    for (row, file) in fixtures() {
        let (field, unpacked) = (read_field(&file).unwrap(), lzs::unpack(&file).unwrap());
        let script = &field.script;
        let instructions = std::iter::successors(script.instruction(script.code().start), |at| {
            script.instruction(at.offset() + at.bytes().len() as u16)
        });
        let read = json!({
            "sha256": hash(&unpacked),
            "script_sha256": hash(script.bytes()),
            "scale": script.scale(),
            "models": field.models.len(),
            "triangles": field.walkmesh.triangles.len(),
            "gateways": field.gateways.len(),
            "texts": (0..=255).map_while(|index| script.text(index)).map(|text| script.font.plain(text)).collect::<Value>(),
            "entities": script.entities().iter().map(|entity| json!({"name": entity.name, "slots": entity.slots})).collect::<Value>(),
            "instructions": instructions.map(|at| json!([at.offset(), at.opcode().mnemonic(), at.bytes().len()])).collect::<Value>(),
        });
        read.as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(*value, row[key], "{key} of {}", row["name"]));
        assert_eq!(read_field(&unpacked).unwrap(), field);
    }
}

#[test]
fn writing_back_what_was_read_changes_no_byte() {
    for (_, bytes) in fixtures() {
        let (field, mut file) = (read_field(&bytes).unwrap(), FieldFile::read(&bytes).unwrap());
        file.set_script(&field.script);
        file.set_walkmesh(&field.walkmesh);
        file.set_models(&field.models).unwrap();
        file.set_gateways(&field.gateways, field.control).unwrap();
        assert!(file.write() == bytes && file.unpacked() == lzs::unpack(&bytes).unwrap());
    }
}

#[test]
fn every_section_can_move_to_another_field_of_its_platform() {
    let fixtures = fixtures();
    for pair in fixtures.windows(2).filter(|pair| pair[0].0["platform"] == pair[1].0["platform"]) {
        let (field, mut host) =
            (read_field(&pair[0].1).unwrap(), FieldFile::read(&pair[1].1).unwrap());
        host.set_script(&field.script);
        host.set_walkmesh(&field.walkmesh);
        host.set_models(&field.models).unwrap();
        host.set_gateways(&field.gateways, field.control).unwrap();
        let Field { camera, view, .. } = field;
        let moved = read_field(&host.write()).unwrap();
        assert!(
            Field { camera, view, doors: field.doors.clone(), ..moved } == field,
            "{}",
            pair[0].0["name"]
        );
    }
}

#[test]
fn a_pc_field_is_read_without_its_background() {
    let mut unpacked = lzs::unpack(&fixture("seed_00")).unwrap();
    unpacked.extend((0..100_000u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8));
    let packed = lzs::pack(&unpacked);
    assert_eq!(format::read_field_start(&packed[..2000], packed.len()), read_field(&packed).ok());
    assert_eq!(format::read_field_start(&packed[..100], packed.len()), None);
}

#[test]
fn damage_is_named() {
    let packed = fixture("seed_00");
    let changed = |at: usize, bytes: &[u8]| {
        let mut file = lzs::unpack(&packed).unwrap();
        file[at..at + bytes.len()].copy_from_slice(bytes);
        refusal(&file)
    };
    assert!(refusal(&packed[..500]).contains("cut short"));
    assert!(refusal(b"").contains("neither a PC nor a PlayStation"));
    assert!(changed(10, &[1, 0, 0, 0]).contains("section 2 starts at offset 1, before"));
    assert!(changed(38, &[0, 0, 0, 9]).contains("past the limit of 16 MiB"));
    assert!(changed(46, &[1, 3]).contains("demo disc"));
    assert!(changed(50, &[0xFF, 0xFF]).contains("the text table starts at offset 65535"));
}

#[test]
fn an_oversized_unpack_is_refused() {
    let stream =
        [[0].as_slice(), &[0, 0x0F].repeat(8)].concat().repeat(lzs::MAX_UNPACKED_BYTES / 144 + 1);
    let error =
        lzs::unpack(&[&(stream.len() as u32).to_le_bytes()[..], &stream].concat()).unwrap_err();
    assert!(error.to_string().contains("limit of 16 MiB"));
}

#[test]
fn an_archive_written_anew_is_the_one_that_the_suite_has() {
    let archive = std::fs::read(suite().join("flevel.lgp")).unwrap();
    let entries = lgp::entries(&archive).unwrap();
    let files: Vec<(&str, &[u8])> =
        entries.iter().map(|entry| (entry.name.as_str(), entry.data(&archive).unwrap())).collect();
    assert!(lgp::write(&files).unwrap() == archive);
}

#[test]
fn replacing_an_entry_spares_another_that_shares_its_bytes() {
    let mut archive = lgp::write(&[("a", b"one"), ("b", b"two")]).unwrap();
    archive.copy_within(36..40, 63);
    let archive = lgp::replace(&archive, &[(0, b"three")]).unwrap();
    let data: Vec<&[u8]> =
        lgp::entries(&archive).unwrap().iter().map(|entry| entry.data(&archive).unwrap()).collect();
    assert_eq!(data, [&b"three"[..], b"one"]);
    assert!(archive.ends_with(b"FINAL FANTASY7"));
}

#[test]
fn an_archive_with_an_entry_inside_its_table_is_not_written() {
    let mut archive = lgp::write(&[("a", b"one"), ("b", b"two")]).unwrap();
    archive[63..67].fill(0);
    let refusal = lgp::replace(&archive, &[(0, b"three")]).unwrap_err();
    assert!(refusal.to_string().contains("`b` lies inside the table of contents"));
}
