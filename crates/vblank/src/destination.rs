//! Where outputs go, without writing over what the user cannot get back.

use std::collections::HashMap;
use std::path::PathBuf;

use vblank_core::Rule;
use vblank_files::Files;

use crate::outcome::Result;

/// Writes files that are meant to be edited. If any is already there with other content, and
/// `overwrite` is off, none is written.
pub(crate) fn write_editable(outputs: &[(PathBuf, &[u8])], overwrite: bool) -> Result<()> {
    let disk = Files::default();
    let differs =
        |(path, content): &&(PathBuf, &[u8])| disk.read(path).is_ok_and(|old| old != *content);
    if !overwrite && let Some((edited, _)) = outputs.iter().find(differs) {
        return Err(Rule::FAILED
            .report(format!("{} holds something else, so nothing was written", edited.display()))
            .with_help("choose another folder, or pass --overwrite to replace your edits")
            .into());
    }
    Ok(outputs.iter().try_for_each(|(path, content)| vblank_files::write(path, content))?)
}

/// Gives out file stems that are safe, and differ even where file names ignore case.
#[derive(Default)]
pub(crate) struct FileStems {
    uses: HashMap<String, u32>,
}

impl FileStems {
    pub(crate) fn next(&mut self, name: &str) -> String {
        let stem = vblank_files::file_name_for(name);
        let uses = self.uses.entry(stem.to_lowercase()).or_default();
        *uses += 1;
        // No stem has a dot of its own.
        if *uses == 1 { stem } else { format!("{stem}.{uses}") }
    }
}

#[test]
fn names_that_give_one_stem_get_different_files() {
    let mut stems = FileStems::default();
    assert_eq!(["a/b", "A:B", "a_b_2"].map(|name| stems.next(name)), ["a_b", "A_B.2", "a_b_2"]);
}
