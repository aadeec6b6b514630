//! Which format a file's name stands for.

use std::path::Path;

use crate::has_extension;

const FORMATS: &[(&str, &[&str])] = &[
    (
        "a patch",
        &[
            "ips", "bps", "ups", "ppf", "aps", "rup", "xdelta", "xdelta3", "vcdiff", "bsdiff",
            "patch", "diff",
        ],
    ),
    ("a picture", &["png", "apng", "gif", "jpg", "jpeg", "bmp", "webp", "ase", "aseprite"]),
    ("a text", &["txt", "md", "json", "toml", "yml", "yaml", "html", "asm", "s", "inc", "pal"]),
    ("a packed folder", &["zip", "7z", "rar", "tar", "gz", "xz", "iro"]),
    ("a cartridge's ROM", &["sfc", "smc", "swc", "fig", "gba"]),
];

/// What people take a file of this name to be, such as "a patch". Nothing else may be written under it.
///
/// ```
/// assert_eq!(vblank_files::format_named_by("hack.UPS".as_ref()), Some("a patch"));
/// assert_eq!(vblank_files::format_named_by("md1stin".as_ref()), None);
/// ```
pub fn format_named_by(path: &Path) -> Option<&'static str> {
    FORMATS.iter().find(|(_, endings)| has_extension(path, endings)).map(|&(format, _)| format)
}
