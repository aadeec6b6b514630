//! The setup keys of a field.

mod values;

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};
use vblank_system::ValueKind::{Integer, List, Switch, Text};
use vblank_system::{InputList, setup_keys};

pub(crate) use self::values::{
    Answers, Assignment, Button, OneOrMore, Party, Spot, States, VariableName,
};
use crate::dialogue::Font;
use crate::{Direction, Rules, Segment, Vec3};

setup_keys! {
    /// The keys that bear on playing.
    #[derive(Clone, Debug)]
    pub(crate) struct PlayKeys: Playback {
        /// Where the player arrives: `X,Y`, or `X,Y,Z` for the floor nearest that height.
        from: Option<Spot> {
            default("before the first line to cross; else where init puts the player; else by a gateway, or an open place"),
            flag(Text("X,Y")),
        }
        /// Walk across this entity's line. May be repeated.
        cross: OneOrMore<String> { flag(List("ENTITY")), label("Lines to cross") }
        /// Then walk to this point. May be repeated.
        to: OneOrMore<Spot> { flag(List("X,Y")) }
        /// Run, at four times the speed of walking.
        run: bool { default("false"), flag(Switch), label("Run") }
        /// Press OK on nearing each line, and at each point of `to`.
        ok: Option<bool> {
            default("true when crossing every line"), flag(Switch), label("Press OK at lines")
        }
        /// The rows to choose in questions, in turn, as ASK counts them, such as `2,1`.
        answers: Answers { default("the first row"), flag(List("ROWS")) }
        /// The id of the field that the player comes from, which LSTMP reads.
        last_field: u16 { default("0"), flag(Integer("ID")) }
        /// On leaving the field, go on in the one that `maplist` names.
        follow: bool { default("false"), flag(Switch), label("Follow exits") }
        /// The picture: `room`, `camera`, `map` or `background`.
        view: Option<ViewChoice> {
            default("`room` if there is a background, else `map`"), flag(Text("VIEW")), label("View"), sticky(true)
        }
        /// For the view `background`: the state byte of every group, in hexadecimal.
        states: Option<States> { default("00"), flag(Text("XX")) }
        /// Draw the picture this many times closer, following the player.
        magnify: Option<NonZeroU8> { default("1"), flag(Integer("K")), label("Magnify") }
        /// Whose rules to play by: `game`, `documented`, `pc` or `psx`.
        rules: RulesChoice {
            default("`game`, which goes by the kind of file"), flag(Text("RULES")), label("Rules")
        }
        /// One to three character ids, leader first, such as `0,1,2`.
        party: Option<Party> { default("`0`"), flag(List("IDS")) }
        /// Set a variable before entering, such as `var[2][0]=1000`. May be repeated.
        vars: Vec<Assignment> { default("all 0"), flag(List("VAR=N")) }
        /// The exact arrival: `position`, `facing` and `triangle`.
        player: Option<Placement> {}
        /// What is done in each frame, in place of `cross` and `to`.
        input: Option<InputList<InputFrame>> {}
        /// A list of `{"entity", "index", "a", "b"}`: new ends for that entity's LINE number `index`, from 0.
        lines: Vec<MovedLine> {}
    }
}

setup_keys! {
    /// The keys that bear on every job.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct SourceKeys: Source {
        /// The font of a compiled field's dialogue: `western` or `japanese`.
        font: Option<Font> {
            default("`japanese` for an archive named `jfleve.lgp`, else `western`"), flag(Text("FONT"))
        }
        /// Take only the fields that read or write this variable, such as `var[2][0]`.
        uses: Option<VariableName> { flag(Text("VAR")) }
    }
}

setup_keys! {
    /// The keys that bear on `asm`.
    pub(crate) struct AssemblyKeys: Assembly {
        /// The field of the archive that the text replaces.
        into: Option<String> { default("the one that the text is named after"), flag(Text("NAME")) }
        /// Also write the text's walkmesh, gateways and order of models.
        room: bool { default("false"), flag(Switch) }
    }
}

impl PlayKeys {
    /// Whether no key says where to walk, so that the player crosses every line.
    pub(crate) fn is_tour(&self) -> bool {
        self.player.is_none()
            && self.input.is_none()
            && self.from.is_none()
            && self.to.0.is_empty()
            && self.cross.0.is_empty()
    }

    pub(crate) fn presses_ok(&self) -> bool {
        self.ok.unwrap_or(self.is_tour())
    }

    pub(crate) fn magnification(&self) -> u8 {
        self.magnify.map_or(1, u8::from)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ViewChoice {
    Room,
    Camera,
    Map,
    Background,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RulesChoice {
    #[default]
    Game,
    Documented,
    Pc,
    Psx,
}

impl RulesChoice {
    pub(crate) fn or(self, of_the_file: Rules) -> Rules {
        match self {
            Self::Game => of_the_file,
            Self::Documented => Rules::Documented,
            Self::Pc => Rules::Pc,
            Self::Psx => Rules::Psx,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Placement {
    pub(crate) position: Option<Spot>,
    pub(crate) facing: Option<Direction>,
    pub(crate) triangle: Option<u16>,
}

/// An entry of the `input` list.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct InputFrame {
    pub(crate) buttons: Vec<Button>,
    pub(crate) step: Option<[i16; 3]>,
    pub(crate) facing: Option<Direction>,
    pub(crate) blocked: bool,
    #[serde(deserialize_with = "Assignment::from_object")]
    pub(crate) set: Vec<Assignment>,
}

/// New ends for a LINE, to try without editing the field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MovedLine {
    pub(crate) entity: String,
    /// Which of that entity's LINEs, from 0.
    #[serde(default)]
    pub(crate) index: usize,
    a: [i16; 3],
    b: [i16; 3],
}

impl MovedLine {
    pub(crate) fn new(entity: &str, index: usize, a: Vec3, b: Vec3) -> Self {
        Self { entity: entity.to_owned(), index, a: a.words(), b: b.words() }
    }

    pub(crate) fn ends(&self) -> Segment {
        Segment { a: self.a.map(i32::from).into(), b: self.b.map(i32::from).into() }
    }
}
