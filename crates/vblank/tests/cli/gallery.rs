//! The page and pictures that `gallery` writes.

use crate::sandbox::{BLINK, GROW, Sandbox};

fn page(sandbox: &Sandbox) -> String {
    sandbox.text("site/index.html")
}

#[test]
fn each_entry_has_a_lazy_picture_its_place_and_its_findings() {
    let sandbox = Sandbox::new().with("a.c", [&BLINK.replace("(1, 6)", "(1, 70)"), GROW].concat());
    sandbox.succeeds("gallery a.c -o site");
    assert_eq!(sandbox.names("site/pictures"), ["sAffine_Grow.gif", "sAnim_Blink.gif"]);
    let page = page(&sandbox);
    for part in
        [r#"src="pictures/sAnim_Blink.gif""#, r#"loading="lazy""#, "a.c:6", "value-truncated"]
    {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn an_entry_that_cannot_be_played_says_why_and_spoils_no_other() {
    let sandbox = Sandbox::new().with("a.c", [&BLINK.replace("(1, 6)", "(1, SIX)"), GROW].concat());
    sandbox.refuses("gallery a.c -o site", "1 entry could not be drawn");
    assert_eq!(sandbox.names("site/pictures"), ["sAffine_Grow.gif"]);
    assert!(page(&sandbox).contains("Cannot be played") && page(&sandbox).contains("SIX"));
}

#[cfg(unix)]
#[test]
fn a_name_that_looks_like_markup_stays_text() {
    let sandbox = Sandbox::new().with("<b>&.c", BLINK);
    sandbox.succeeds("gallery <b>&.c -o site");
    assert!(page(&sandbox).contains("&lt;b&gt;&amp;.c") && !page(&sandbox).contains("<b>"));
}

#[test]
fn a_page_that_is_no_gallery_is_kept_and_nothing_is_written() {
    let sandbox = Sandbox::with_accidents();
    sandbox.spares("site/index.html", "gallery ex/gba -o site", "--overwrite");
    assert_eq!(sandbox.names("site"), ["index.html"]);
    sandbox.succeeds("gallery setup/old.c -o site --overwrite");
}

#[test]
fn a_later_gallery_removes_only_the_earlier_ones_pictures() {
    let sandbox = Sandbox::new().with("a.c", BLINK).with("b.c", GROW);
    sandbox.succeeds("gallery a.c -o site");
    sandbox.succeeds("render a.c -o site/pictures/mine.gif");
    sandbox.succeeds("gallery b.c -o site");
    assert_eq!(sandbox.names("site/pictures"), ["mine.gif", "sAffine_Grow.gif"]);
}

#[test]
fn a_setup_that_no_entry_takes_is_refused() {
    let sandbox = Sandbox::with_accidents();
    sandbox.spares(
        "g/index.html",
        "gallery setup/old.c -o g --setup setup/typo.json",
        "unknown setup key",
    );
    sandbox.spares("g/index.html", "gallery setup/old.c -o g --targets party", "`targets`");
}

#[test]
fn an_entry_that_refuses_the_setup_is_drawn_with_the_default_one_and_says_so() {
    let sandbox = Sandbox::with_accidents();
    sandbox.succeeds("gallery setup/old.c -o site --overwrite --anim 1");
    assert_eq!(sandbox.names("site/pictures").len(), 4);
    assert_eq!(page(&sandbox).matches("with the default setup").count(), 3);
}

#[test]
fn the_page_holds_no_absolute_path() {
    let sandbox =
        Sandbox::with_accidents().with_games().with("folder/lost.stage", "art a = \"../gone.png\"");
    std::fs::remove_file(sandbox.path("checkout/graphics/coin.png")).unwrap();
    let sandbox =
        sandbox.with("edits/a.ff5", "rom \"../ff5.sfc\"\nroutine $08 shape=1x1\nhold 9\nshow 1\n");
    let secret = sandbox.path("").file_name().unwrap().to_str().unwrap().to_owned();
    for source in ["checkout/src/coin.c", "checkout/src", "edits", "folder"] {
        for spelling in [source.into(), sandbox.path(source)] {
            sandbox
                .command("gallery -o site --overwrite --frames 1")
                .arg(spelling)
                .output()
                .unwrap();
            assert!(
                page(&sandbox).contains("<article") && !page(&sandbox).contains(&secret),
                "{source}"
            );
            std::fs::remove_dir_all(sandbox.path("site")).unwrap();
        }
    }
}
