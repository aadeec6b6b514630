//! The options of `gbagfx`.

/// What the options of one conversion ask for. Of a repeated option, the last one counts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GfxOptions {
    /// `-mwidth` and `-mheight`: the tiles of a block that is stored in one piece.
    pub block: (usize, usize),
    /// `-num_tiles` or `-num_colors`.
    pub count: Option<usize>,
    /// What becomes of tiles past `count` that are not blank.
    pub excess: Excess,
    /// `-plain`: the bytes follow the picture row by row.
    pub is_plain: bool,
    /// `-data_width`: with `-plain`, each group of this many bytes is reversed.
    pub data_width: usize,
    /// Why the build refuses them. The rest are followed all the same.
    pub mistake: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Excess {
    Cut,
    /// `-Wnum_tiles`.
    Kept,
    /// `-Werror=num_tiles`.
    Refused,
}

/// The most that `-num_colors` takes.
const MAX_COLORS: usize = 255;

impl Default for GfxOptions {
    fn default() -> Self {
        Self {
            block: (1, 1),
            count: None,
            excess: Excess::Cut,
            is_plain: false,
            data_width: 1,
            mistake: None,
        }
    }
}

impl GfxOptions {
    /// The options for cutting a PNG into tiles.
    pub(super) fn of_tiles(words: &[&str]) -> Self {
        Self::parse(words, |options, name, size| {
            match name {
                "-mwidth" => options.block.0 = size()?,
                "-mheight" => options.block.1 = size()?,
                "-num_tiles" => options.count = Some(size()?),
                "-data_width" => options.data_width = size()?,
                "-Wnum_tiles" => options.excess = Excess::Kept,
                "-Werror=num_tiles" => options.excess = Excess::Refused,
                "-plain" => options.is_plain = true,
                _ => return Err(format!("`gbagfx` has no option `{name}` for a picture")),
            }
            Ok(())
        })
    }

    /// The options for converting a `.pal`.
    pub(super) fn of_palette(words: &[&str]) -> Self {
        Self::parse(words, |options, name, size| {
            if name != "-num_colors" {
                return Err(format!("`gbagfx` has no option `{name}` for a palette"));
            }
            let count = size()?;
            if count > MAX_COLORS {
                return Err(format!(
                    "`{name}` is {count}, and `gbagfx` takes at most {MAX_COLORS}"
                ));
            }
            options.count = Some(count);
            Ok(())
        })
    }

    /// `apply` is given each option's name, and a way to take the size that follows it.
    fn parse(
        words: &[&str],
        apply: impl Fn(&mut Self, &str, &mut dyn FnMut() -> Result<usize, String>) -> Result<(), String>,
    ) -> Self {
        let mut options = Self::default();
        // A recipe's shell may go on to another command.
        let mut words =
            words.iter().take_while(|word| !word.starts_with(['&', '|', ';', '>', '#']));
        while let Some(name) = words.next() {
            let mut size = || {
                let size = words.next().and_then(|word| leading_number(word));
                let size = size.and_then(|size| size.try_into().ok()).filter(|&size| size > 0);
                size.ok_or_else(|| format!("`{name}` needs a number of 1 or more after it"))
            };
            if let Err(mistake) = apply(&mut options, name, &mut size) {
                options.mistake.get_or_insert(mistake);
            }
        }
        options
    }
}

/// The number that `text` begins with. `gbagfx` uses `strtol`, and mostly ignores what follows.
pub(super) fn leading_number(text: &str) -> Option<i32> {
    let text = text.trim_start();
    let sign = usize::from(text.starts_with(['+', '-']));
    let digits = text[sign..].bytes().take_while(u8::is_ascii_digit).count();
    text[..sign + digits].parse().ok()
}
