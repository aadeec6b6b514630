//! The blend modes of layers: the formulas of W3C's "Compositing and Blending", with Aseprite's rounding.

use vblank_core::Rgba;

macro_rules! modes {
    ($($variant:ident $name:literal)*) => {
        /// In the order of their numbers in a file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum BlendMode { $($variant),* }

        const MODES: &[(BlendMode, &str)] = &[$((BlendMode::$variant, $name)),*];
    };
}

modes! {
    Normal "normal" Multiply "multiply" Screen "screen" Overlay "overlay" Darken "darken"
    Lighten "lighten" ColorDodge "color dodge" ColorBurn "color burn" HardLight "hard light"
    SoftLight "soft light" Difference "difference" Exclusion "exclusion" Hue "hue"
    Saturation "saturation" Color "color" Luminosity "luminosity" Addition "addition"
    Subtract "subtract" Divide "divide"
}

/// Until August 2025, Aseprite's hue and saturation modes left one of two equal, lowest channels as
/// it was (its issue 2661). A file that is known to be older is drawn as its artist saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Editor {
    Old,
    Current,
}

impl BlendMode {
    /// The format has no mode past `Divide`, and any other number is read as normal.
    pub(super) fn from_number(number: u16) -> Self {
        MODES.get(usize::from(number)).map_or(Self::Normal, |&(mode, _)| mode)
    }

    pub(super) fn name(self) -> &'static str {
        MODES[self as usize].1
    }

    /// Whether it takes the three channels together. A grey file draws these modes as normal.
    pub(super) fn needs_color(self) -> bool {
        matches!(self, Self::Hue | Self::Saturation | Self::Color | Self::Luminosity)
    }

    /// `over` laid on `under`. The less opaque `under` is, the nearer any mode comes to normal.
    #[inline]
    pub(super) fn blend(self, under: Rgba, over: Rgba, editor: Editor) -> Rgba {
        if over.a == 0 {
            return under;
        }
        let plain = normal(under, over);
        if self == Self::Normal || under.a == 0 {
            return plain;
        }
        let mixed = normal(under, self.mix(under, over, editor).with_alpha(over.a));
        // Aseprite moves towards the mode's colour in two steps, and rounds after each.
        [under.a, multiply(under.a, over.a)].into_iter().fold(plain, |color, share| {
            color.zip(mixed, |from, to| {
                (i32::from(from) + scaled(i32::from(to) - i32::from(from), share)) as u8
            })
        })
    }

    /// The colour that two opaque ones give.
    fn mix(self, under: Rgba, over: Rgba, editor: Editor) -> Rgba {
        let channel: fn(u8, u8) -> u8 = match self {
            Self::Normal => |_, over| over,
            Self::Multiply => multiply,
            Self::Screen => screen,
            Self::Overlay => |under, over| hard_light(over, under),
            Self::Darken => u8::min,
            Self::Lighten => u8::max,
            Self::ColorDodge => |under, over| divide(under, !over),
            Self::ColorBurn => |under, over| !divide(!under, over),
            Self::HardLight => hard_light,
            Self::SoftLight => soft_light,
            Self::Difference => u8::abs_diff,
            Self::Exclusion => |under, over| screen(under, over) - multiply(under, over),
            Self::Addition => u8::saturating_add,
            Self::Subtract => u8::saturating_sub,
            Self::Divide => divide,
            Self::Hue => return recombine(over, Some(under), under, editor),
            Self::Saturation => return recombine(under, Some(over), under, editor),
            Self::Color => return recombine(over, None, under, editor),
            Self::Luminosity => return recombine(under, None, over, editor),
        };
        under.zip(over, channel)
    }
}

/// `share` 255ths of `value`. A negative one rounds as Aseprite's shifts do.
fn scaled(value: i32, share: u8) -> i32 {
    let product = value * i32::from(share) + 128;
    (product + (product >> 8)) >> 8
}

/// The product of two fractions of 255, to the nearest.
pub(super) fn multiply(a: u8, b: u8) -> u8 {
    scaled(a.into(), b) as u8
}

/// Aseprite rounds each channel towards the lower layer's, unlike [`Rgba::over`].
fn normal(under: Rgba, over: Rgba) -> Rgba {
    let alpha = screen(under.a, over.a);
    let mix = |from: u8, to: u8| {
        (i32::from(from) + (i32::from(to) - i32::from(from)) * i32::from(over.a) / i32::from(alpha))
            as u8
    };
    under.zip(over, mix).with_alpha(alpha)
}

fn screen(a: u8, b: u8) -> u8 {
    a + (b - multiply(a, b))
}

fn hard_light(under: u8, over: u8) -> u8 {
    if over < 128 { multiply(under, over * 2) } else { screen(under, over - !over) }
}

fn divide(a: u8, b: u8) -> u8 {
    match (u32::from(a), u32::from(b)) {
        (0, _) => 0,
        (a, b) if a >= b => 255,
        (a, b) => ((a * 255 + b / 2) / b) as u8,
    }
}

fn fraction(channel: u8) -> f64 {
    f64::from(channel) / 255.0
}

fn soft_light(under: u8, over: u8) -> u8 {
    let (under, strength) = (fraction(under), 2.0 * fraction(over) - 1.0);
    let change = match under {
        _ if strength <= 0.0 => strength * under * (1.0 - under),
        ..=0.25 => strength * (((16.0 * under - 12.0) * under + 4.0) * under - under),
        _ => strength * (under.sqrt() - under),
    };
    ((under + change) * 255.0 + 0.5) as u8
}

type Rgb = [f64; 3];

/// The hue of one colour with the saturation of a second, or its own, and the luminosity of a third.
fn recombine(hue: Rgba, saturation: Option<Rgba>, luminosity: Rgba, editor: Editor) -> Rgba {
    let rgb = |color: Rgba| [color.r, color.g, color.b].map(fraction);
    let color = saturation
        .map(|other| extremes(rgb(other)))
        .map_or(rgb(hue), |(low, high)| with_saturation(rgb(hue), high - low, editor));
    let [r, g, b] =
        with_luminosity(color, luma(rgb(luminosity))).map(|level| (255.0 * level) as u8);
    Rgba::rgb(r, g, b)
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn luma([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn with_saturation(color: Rgb, saturation: f64, editor: Editor) -> Rgb {
    let (low, high) = extremes(color);
    let [r, g, b] = color.map(|level| match editor {
        _ if high == low => 0.0,
        Editor::Old if level == high => saturation,
        _ => (level - low) * saturation / (high - low),
    });
    match editor {
        Editor::Old if color[0] == low && color[1] == low => [low, g, b],
        Editor::Old if color[1] == low && color[2] == low => [r, low, b],
        _ => [r, g, b],
    }
}

/// Channels that would leave the range are drawn towards grey.
fn with_luminosity(color: Rgb, luminosity: f64) -> Rgb {
    let color = color.map(|level| level + (luminosity - luma(color)));
    let (grey, (low, high)) = (luma(color), extremes(color));
    color.map(|level| {
        let level = if low < 0.0 { grey + (level - grey) * grey / (grey - low) } else { level };
        if high > 1.0 { grey + (level - grey) * (1.0 - grey) / (high - grey) } else { level }
    })
}
