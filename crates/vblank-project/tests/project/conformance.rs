use std::collections::HashMap;
use std::io::{BufRead, BufReader};

use serde_json::Value;
use vblank_files::Files;
use vblank_project::Project;
use vblank_system::Setup;

use crate::{in_repository, stored};

#[test]
fn every_frame_is_what_the_original_engine_gave() {
    let data = in_repository("crates/vblank-gba/tests/data");
    let cases =
        flate2::read::GzDecoder::new(std::fs::File::open(data.join("cases.jsonl.gz")).unwrap());
    let (mut projects, mut count) = (HashMap::new(), 0);
    for line in BufReader::new(cases).lines() {
        let case: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let project =
            projects.entry(data.join(case["source"].as_str().unwrap())).or_insert_with_key(
                |path| Project::open(path, Files::default(), &Setup::default()).unwrap(),
            );
        let mut playback =
            project.clip(case["name"].as_str(), &stored(&case["setup"])).unwrap().start();
        for (frame, expected) in case["frames"].as_array().unwrap().iter().enumerate() {
            playback.tick(None).unwrap();
            let trace = playback.trace();
            for (key, value) in expected.as_object().unwrap() {
                assert_eq!(&trace[key], value, "{}, frame {frame}, {key}", case["id"]);
            }
        }
        count += 1;
    }
    assert_eq!(count, 1236);
}
