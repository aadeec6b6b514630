//! The page and pictures that `gallery` writes.

use crate::sandbox::{BLINK, GROW, Sandbox};

fn page(sandbox: &Sandbox) -> String {
    String::from_utf8(sandbox.read("site/index.html")).unwrap()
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
    sandbox.succeeds("gallery a.c -o site");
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
