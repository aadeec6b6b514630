use std::path::{Path, PathBuf};

use vblank_files::Files;
use vblank_pokemon::SYSTEM;

use crate::support::open;

const BLINK: &str = "const union AnimCmd sBlink[] = {ANIMCMD_FRAME(0, 2), ANIMCMD_END};";
const NEEDS_HEADER: &str =
    "#include \"sprite.h\"\nconst union AnimCmd sCoin[] = {ANIMCMD_FRAME(0, TIME), ANIMCMD_END};";

fn checkout(files: Files, root: &str) -> Files {
    files
        .with(format!("{root}/include/sprite.h"), "#define TIME 4")
        .with(format!("{root}/src/blink.c"), BLINK)
        .with(format!("{root}/src/items/coin.c"), NEEDS_HEADER)
        .with(format!("{root}/test/coin.c"), NEEDS_HEADER)
}

#[test]
fn a_folder_inside_a_checkout_is_read_with_it() {
    for (folder, names) in [
        ("/game/src", &["blink.c:sBlink", "items/coin.c:sCoin"][..]),
        ("/game/include/../src/items/.", &["coin.c:sCoin"]),
        ("/game/test", &["coin.c:sCoin"]),
    ] {
        let source = open(folder, checkout(Files::default(), "/game"));
        assert_eq!(source.check(), [], "{folder}");
        assert_eq!(source.names().unwrap().value, names);
    }
}

#[cfg(unix)]
#[test]
fn a_link_into_a_checkout_is_read_with_it() {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in
        [("game/include/sprite.h", "#define TIME 4"), ("game/src/coin.c", NEEDS_HEADER)]
    {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    std::os::unix::fs::symlink(folder.path().join("game/src"), folder.path().join("link")).unwrap();
    for path in ["link", "link/coin.c"] {
        let source = open(folder.path().join(path), Files::default());
        assert_eq!((source.check(), source.names().unwrap().value.len()), (vec![], 1));
    }
}

#[test]
fn each_c_file_below_a_folder_is_covered_once() {
    let files = checkout(Files::default(), "/all/hack")
        .with("/all/a.c", BLINK)
        .with("/all/pasted/b.c", BLINK)
        .with("/all/small/src/deep/c.c", BLINK);
    let inside = files.walk(Path::new("/all")).unwrap();
    let paths = (SYSTEM.sources_in)(&files, Path::new("/all"), &inside);
    assert_eq!(paths, ["/all", "/all/hack", "/all/pasted", "/all/small"].map(PathBuf::from));
    let count = |path: &PathBuf| open(path, files.clone()).names().unwrap().value.len();
    assert_eq!(paths.iter().map(count).collect::<Vec<_>>(), [1, 2, 1, 1]);
}
