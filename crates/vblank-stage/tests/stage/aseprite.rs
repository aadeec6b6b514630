//! The structure and pictures of the Aseprite fixtures.

use std::{fs, path::Path};

use serde_json::{Value, json};
use vblank_stage::{
    Files, Image, Point, Program, Rgba, Stage,
    aseprite::{ColorMode, Direction, Document, LayerKind, SliceKey},
};

use crate::support::*;

fn structure(document: &Document) -> Value {
    let layers = document.layers.iter().enumerate().map(|(index, layer)| {
        let mut path: Vec<&str> =
            document.ancestry(index).map(|layer| document.layers[layer].name.as_str()).collect();
        path.reverse();
        let kind = match layer.kind {
            LayerKind::Group => "group",
            LayerKind::Tilemap => "tilemap",
            _ => "image",
        };
        json!({ "path": path, "kind": kind, "visible": layer.visible })
    });
    let tags = document.tags.iter().map(|tag| {
        let direction = match tag.direction {
            Direction::Forward => "forward",
            Direction::Reverse => "reverse",
            Direction::PingPong => "ping_pong",
            _ => "ping_pong_reverse",
        };
        json!({ "name": tag.name, "from": tag.from, "to": tag.to, "direction": direction, "repeat": tag.repeat, "order": tag.order().collect::<Vec<_>>() })
    });
    let key = |&SliceKey { frame, bounds, center, pivot, .. }: &SliceKey| {
        let mut key = json!({ "frame": frame, "x": bounds.x, "y": bounds.y, "width": bounds.width, "height": bounds.height });
        pivot.inspect(|pivot| key["pivot"] = json!([pivot.x, pivot.y]));
        center.inspect(|center| {
            key["center"] = json!([center.x, center.y, center.width, center.height])
        });
        key
    };
    let slices = document.slices.iter().map(|slice| json!({ "name": slice.name, "keys": slice.keys.iter().map(key).collect::<Value>() }));
    json!({
        "width": document.size.width,
        "height": document.size.height,
        "color": match document.color_mode { ColorMode::Rgba => "rgba", ColorMode::Grayscale => "grayscale", _ => "indexed" },
        "durations_ms": document.durations,
        "layers": layers.collect::<Value>(),
        "tags": tags.collect::<Value>(),
        "slices": slices.collect::<Value>(),
    })
}

fn pixels(image: &Image) -> Vec<Rgba> {
    let (width, height) = (image.size().width as i32, image.size().height as i32);
    let colors = (0..width * height).map(|at| image.color(Point::new(at % width, at / width)));
    colors.map(|color| if color.a == 0 { Rgba::TRANSPARENT } else { color }).collect()
}

/// Each tag, opened by itself, shows its frames in order, each until the tick nearest to its end.
fn assert_tags_play(path: &Path, case: &Value) {
    let source = source(&Files::default(), path);
    for (tag, name) in case["tags"].as_array().unwrap().iter().zip(source.names().unwrap().value) {
        let frames =
            tag["order"].as_array().unwrap().iter().map(|frame| frame.as_u64().unwrap() as usize);
        let (mut expected, mut milliseconds) = (Vec::new(), 0.0);
        for frame in frames {
            milliseconds += case["durations_ms"][frame].as_f64().unwrap();
            expected
                .resize(((milliseconds * 0.06).round() as usize).max(expected.len() + 1), frame);
        }
        assert_eq!(
            images(&*clip(&*source, &name), expected.len()),
            expected,
            "{} {name}",
            case["id"]
        );
    }
}

/// Gives the number of files.
fn replay(folder: &Path) -> usize {
    let cases: Vec<Value> = fs::read_to_string(folder.join("expected.jsonl"))
        .unwrap()
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();

    for case in &cases {
        let path = folder.join(case["source"].as_str().unwrap());
        let document = Document::read(&fs::read(&path).unwrap()).unwrap();
        for (key, found) in structure(&document).as_object().unwrap() {
            assert_eq!(found, &case[key], "{} {key}", case["id"]);
        }
        assert_tags_play(&path, case);

        for (frame, picture) in case["pictures"].as_array().unwrap().iter().enumerate() {
            let expected =
                Files::default().png(&folder.join(picture.as_str().unwrap())).unwrap().image;
            assert!(pixels(&document.picture(frame)) == pixels(&expected), "{picture}");
        }
    }
    cases.len()
}

#[test]
fn our_fixtures_give_the_expected_structure_and_pictures() {
    assert_eq!(replay(&in_crate("tests/data/aseprite")), 7);
}

#[cfg(feature = "shared-suites")]
#[test]
fn all_fixtures_give_the_expected_structure_and_pictures() {
    assert_eq!(
        replay(&Path::new(&std::env::var("VBLANK_SHARED").unwrap()).join("conformance/aseprite")),
        45
    );
}

#[test]
fn a_tag_can_have_any_name() {
    for name in ["main", "@leg", "f()x", "a b."] {
        let mut file = fs::read(example("knight.aseprite")).unwrap();
        let at = file.windows(4).position(|bytes| bytes == b"idle").unwrap();
        file[at..at + 4].copy_from_slice(name.as_bytes());
        let files = Files::default().with("k.ase", file);
        assert_eq!(images(&*clip(&*source(&files, "k.ase"), name), 1), [0]);
        assert_eq!(film(&mut Stage::new(&Program::load_from(&files, "k.ase").unwrap()), 1), "-");
    }
}

#[test]
fn a_damaged_file_is_an_error_and_never_a_panic() {
    let file = fs::read(example("knight.aseprite")).unwrap();
    for length in (0..file.len()).step_by(37) {
        assert!(Document::read(&file[..length]).is_err());
    }
}
