//! The one declaration of a setup key, which gives its flag, its control and its row in the manual.

use serde_json::Value;

use crate::{Control, Widget};

/// Declares setup keys: a struct for [`Setup::parse`](crate::Setup::parse), its `KEYS` for the
/// [`System`](crate::System), and a [`SetupKey`] constant named after each field.
///
/// A key's doc comment is its help, and its meaning in the manual. The braces hold calls of
/// [`SetupKey`]'s methods. A key that is left out has its type's `Default`.
///
/// ```
/// use vblank_system::{Setup, ValueKind, Widget, setup_keys};
///
/// setup_keys! {
///     /// The keys that bear on playing.
///     struct Keys: Playback {
///         /// Seeds the random numbers.
///         seed: u64 { default("0"), flag(ValueKind::Integer("N")), label("Seed") }
///     }
/// }
///
/// let keys: Keys = Setup::default().parse()?;
/// assert_eq!(Keys::seed.control(keys.seed, Widget::Number(0..=9)).label, "Seed");
/// assert_eq!(Keys::KEYS[0].help, "Seeds the random numbers.");
/// # Ok::<(), vblank_core::Diagnostic>(())
/// ```
#[macro_export]
macro_rules! setup_keys {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident: $scope:ident {
        $($(#[doc = $help:literal])+ $key:ident: $type:ty { $($method:ident($value:expr)),* $(,)? })*
    }) => {
        $(#[$meta])*
        #[derive(Default, ::serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        $visibility struct $name {
            $($(#[doc = $help])+ $visibility $key: $type,)*
        }

        #[allow(non_upper_case_globals)]
        impl $name {
            /// The declaration of each key.
            $visibility const KEYS: &[$crate::SetupKey] = &[$(Self::$key),*];

            $($(#[doc = $help])+
            $visibility const $key: $crate::SetupKey =
                $crate::SetupKey::new($crate::Scope::$scope, stringify!($key), concat!($($help),+))
                    $(.$method($value))*;)*
        }
    };
}

/// A key of a setup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetupKey {
    /// The key, as a setup file spells it.
    pub name: &'static str,
    /// Which jobs it bears on.
    pub scope: Scope,
    /// What it means, in a sentence or two.
    pub help: &'static str,
    /// What holds when it is left out, in words.
    pub default: &'static str,
    /// What its flag takes, if it has one. Systems that share a flag must give it the same kind.
    pub flag: Option<ValueKind>,
    /// A one-letter flag.
    pub short: Option<char>,
    /// What its control in the studio is called.
    pub label: &'static str,
    /// Whether the studio keeps its value when the user goes on to another entry of the same kind.
    pub is_sticky: bool,
}

/// What a flag's value becomes in a setup. A text names the value in help, such as `X,Y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// `true`; the flag takes no value.
    Switch,
    /// A number, written in decimal or as `0x1A` or `$1A`.
    Integer(&'static str),
    /// A string.
    Text(&'static str),
    /// A list of strings, one for each use of the flag.
    List(&'static str),
    /// A string that is a path. In a setup file it starts from that file's folder.
    Path,
}

/// Which jobs a [`SetupKey`] bears on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Reading the source, and so every job.
    Source,
    /// Playing an entry.
    Playback,
    /// Writing compiled scripts out as texts.
    Disassembly,
    /// Writing texts back.
    Assembly,
}

impl SetupKey {
    /// A key with no flag.
    pub const fn new(scope: Scope, name: &'static str, help: &'static str) -> Self {
        let help = help.trim_ascii();
        Self {
            name,
            scope,
            help,
            default: "none",
            flag: None,
            short: None,
            label: name,
            is_sticky: false,
        }
    }

    /// Says what holds when it is left out.
    #[must_use]
    pub const fn default(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    /// Makes it a flag too.
    #[must_use]
    pub const fn flag(self, kind: ValueKind) -> Self {
        Self { flag: Some(kind), ..self }
    }

    /// Gives its flag a one-letter form.
    #[must_use]
    pub const fn short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }

    /// Names its control.
    #[must_use]
    pub const fn label(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// Makes the studio keep its value from one entry to the next.
    #[must_use]
    pub const fn sticky(self, is_sticky: bool) -> Self {
        Self { is_sticky, ..self }
    }

    /// The long flag, without its dashes.
    pub fn flag_name(&self) -> String {
        self.name.replace('_', "-")
    }

    /// Its control, showing the value in force.
    pub fn control(&self, value: impl Into<Value>, widget: Widget) -> Control {
        Control { key: self.name, label: self.label, value: value.into(), widget }
    }
}
