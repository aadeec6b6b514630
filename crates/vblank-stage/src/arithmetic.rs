//! Integer arithmetic, the same while compiling and while running. It wraps at 32 bits.

/// An operator between two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Binary {
    pub(crate) fn from_symbol(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "&" => Self::BitAnd,
            "|" => Self::BitOr,
            "^" => Self::BitXor,
            "<<" => Self::ShiftLeft,
            ">>" => Self::ShiftRight,
            "==" => Self::Equal,
            "!=" => Self::Unequal,
            "<" => Self::Less,
            "<=" => Self::AtMost,
            ">" => Self::Greater,
            ">=" => Self::AtLeast,
            _ => return None,
        })
    }

    /// `None` on a division by zero.
    #[inline]
    pub(crate) fn apply(self, a: i32, b: i32) -> Option<i32> {
        Some(match self {
            Self::Divide | Self::Remainder if b == 0 => return None,
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.wrapping_div(b),
            Self::Remainder => a.wrapping_rem(b),
            Self::BitAnd => a & b,
            Self::BitOr => a | b,
            Self::BitXor => a ^ b,
            Self::ShiftLeft => a.wrapping_shl(b.cast_unsigned()),
            Self::ShiftRight => a.wrapping_shr(b.cast_unsigned()),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
        })
    }
}

/// A built-in function whose result depends on its arguments alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    Abs,
    Sign,
    Min,
    Max,
    Clamp,
    Approach,
    Pace,
    Sin,
    Cos,
    Atan2,
    Sqrt,
    Distance,
}

impl Formula {
    pub(crate) const ALL: [(&str, Self); 12] = [
        ("abs", Self::Abs),
        ("sign", Self::Sign),
        ("min", Self::Min),
        ("max", Self::Max),
        ("clamp", Self::Clamp),
        ("approach", Self::Approach),
        ("pace", Self::Pace),
        ("sin", Self::Sin),
        ("cos", Self::Cos),
        ("atan2", Self::Atan2),
        ("sqrt", Self::Sqrt),
        ("distance", Self::Distance),
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(known, _)| *known == name).map(|&(_, formula)| formula)
    }

    /// Whether a function of the script's own can take its name.
    pub(crate) fn is_replaceable(self) -> bool {
        matches!(self, Self::Atan2 | Self::Sqrt | Self::Distance)
    }

    #[inline]
    pub(crate) fn arity(self) -> usize {
        match self {
            Self::Abs | Self::Sign | Self::Sqrt => 1,
            Self::Min | Self::Max | Self::Sin | Self::Cos | Self::Atan2 | Self::Distance => 2,
            Self::Clamp | Self::Approach | Self::Pace => 3,
        }
    }

    /// `None` on a division by zero.
    #[inline]
    pub(crate) fn apply(self, arguments: &[i32]) -> Option<i32> {
        let [a, b, c] =
            core::array::from_fn(|at| i64::from(arguments.get(at).copied().unwrap_or(0)));
        let result = match self {
            Self::Abs => a.abs(),
            Self::Sign => a.signum(),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Clamp => a.max(b).min(c),
            Self::Approach => a + (b - a).clamp(-c.abs(), c.abs()),
            Self::Pace => (a * c - b.abs()).checked_div(c)?.max(1),
            Self::Sin => sine(a, b),
            Self::Cos => sine(a + 64, b),
            Self::Atan2 => direction(a, b),
            Self::Sqrt => a.max(0).isqrt(),
            Self::Distance => (a.unsigned_abs().pow(2) + b.unsigned_abs().pow(2))
                .isqrt()
                .min(i32::MAX as u64) as i64,
        };
        Some(result as i32)
    }
}

/// `radius` times the sine of `angle` 256ths of a turn, by Bhaskara's rational form: within 0.2%.
pub(crate) fn sine(angle: i64, radius: i64) -> i64 {
    let arc = (angle & 127) * (128 - (angle & 127));
    let (above, below) = (16 * arc * radius.abs(), 5 * 128 * 128 - 4 * arc);
    let height = (above + below / 2) / below * radius.signum();
    if angle & 128 == 0 { height } else { -height }
}

/// The angle from 0 to 255 whose cosine and sine point nearest to (`x`, `y`).
#[inline(never)]
fn direction(y: i64, x: i64) -> i64 {
    const RADIUS: i64 = 1 << 20;
    let is_past_halfway_after = |angle: i64| {
        let halfway = |angle| sine(angle, RADIUS) + sine(angle + 1, RADIUS);
        y.abs() * halfway(angle + 64) > x.abs() * halfway(angle)
    };
    let acute = [64, 32, 16, 8, 4, 2, 1].into_iter().fold(0, |angle, step| {
        if angle + step <= 64 && is_past_halfway_after(angle + step - 1) {
            angle + step
        } else {
            angle
        }
    });
    let half = if x < 0 { 128 - acute } else { acute };
    if y < 0 { -half & 255 } else { half }
}
