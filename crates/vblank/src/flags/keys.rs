//! A flag for each setup key that a system declares.

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::Value;
use vblank_project::SYSTEMS;
use vblank_system::{Scope, Setup, SetupKey, ValueKind};

/// What a verb does, which decides the keys that bear on it.
pub(crate) trait Job {
    const SCOPES: &[Scope];
}

pub(crate) struct Reading;
pub(crate) struct Playing;
pub(crate) struct Disassembling;
pub(crate) struct Assembling;

impl Job for Reading {
    const SCOPES: &[Scope] = &[Scope::Source];
}

impl Job for Playing {
    const SCOPES: &[Scope] = &[Scope::Source, Scope::Playback];
}

impl Job for Disassembling {
    const SCOPES: &[Scope] = &[Scope::Source, Scope::Disassembly];
}

impl Job for Assembling {
    const SCOPES: &[Scope] = &[Scope::Source, Scope::Assembly];
}

/// The setup keys that were given on the command line.
pub(crate) struct KeyFlags<J> {
    given: Vec<(&'static str, Value)>,
    job: PhantomData<J>,
}

/// A flag, and each system that has a key of its name.
struct Flag {
    kind: ValueKind,
    key: &'static SetupKey,
    owners: Vec<(&'static str, &'static SetupKey)>,
}

impl<J: Job> KeyFlags<J> {
    pub(crate) fn setup(&self) -> Setup {
        self.over(Setup::default())
    }

    pub(crate) fn over(&self, mut setup: Setup) -> Setup {
        self.given.iter().for_each(|(key, value)| setup.set(key, value.clone()));
        setup
    }

    fn flags() -> Vec<Flag> {
        let mut flags: Vec<Flag> = Vec::new();
        for system in SYSTEMS {
            for key in system.keys().filter(|key| J::SCOPES.contains(&key.scope)) {
                let owner = (system.name, key);
                match (flags.iter_mut().find(|flag| flag.key.name == key.name), key.flag) {
                    (_, None) => {}
                    (Some(shared), Some(_)) => shared.owners.push(owner),
                    (None, Some(kind)) => flags.push(Flag { kind, key, owners: vec![owner] }),
                }
            }
        }
        flags
    }
}

impl<J: Job> clap::Args for KeyFlags<J> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::flags().iter().map(Flag::argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<J: Job> clap::FromArgMatches for KeyFlags<J> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given =
            Self::flags().into_iter().filter_map(|it| Some((it.key.name, it.value(matches)?)));
        Ok(Self { given: given.collect(), job: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl Flag {
    /// Keeps a key such as `name` apart from a verb's own argument of that name.
    fn id(&self) -> String {
        format!("key:{}", self.key.name)
    }

    fn argument(&self) -> Arg {
        let help = |key: &SetupKey| match (key.help.trim_end_matches('.'), key.default) {
            (help, default) if default == "none" || self.kind == ValueKind::Switch => {
                help.to_owned()
            }
            (help, default) => format!("{help} [default: {}]", default.replace('`', "")),
        };
        let (heading, help) = match self.owners.as_slice() {
            [(system, key)] => (*system, help(key)),
            several => {
                let each = several.iter().map(|(system, key)| format!("{system}: {}", help(key)));
                ("Several systems", each.collect::<Vec<_>>().join("\n"))
            }
        };
        let flag = Arg::new(self.id()).long(self.key.flag_name()).short(self.key.short);
        let flag = flag.help(help).help_heading(heading);
        match self.kind {
            ValueKind::Switch => flag.action(ArgAction::SetTrue),
            ValueKind::Integer(name) => {
                flag.value_name(name).value_parser(integer).allow_hyphen_values(true)
            }
            ValueKind::Text(name) => flag.value_name(name).allow_hyphen_values(true),
            ValueKind::List(name) => {
                flag.value_name(name).allow_hyphen_values(true).action(ArgAction::Append)
            }
            ValueKind::Path => flag.value_name("FILE").value_hint(clap::ValueHint::FilePath),
        }
    }

    fn value(&self, matches: &ArgMatches) -> Option<Value> {
        let id = self.id();
        Some(match self.kind {
            ValueKind::Switch => matches.get_flag(&id).then_some(true)?.into(),
            ValueKind::Integer(_) => (*matches.get_one::<i64>(&id)?).into(),
            ValueKind::List(_) => matches.get_many::<String>(&id)?.map(String::as_str).collect(),
            ValueKind::Text(_) | ValueKind::Path => matches.get_one::<String>(&id)?.as_str().into(),
        })
    }
}

fn integer(text: &str) -> Result<i64, &'static str> {
    vblank_core::number::parse(text).ok_or("expected a whole number, such as 26, 0x1A or $1A")
}

#[test]
fn systems_that_share_a_flag_give_it_the_same_kind_of_value() {
    for flag in KeyFlags::<Playing>::flags().iter().chain(&KeyFlags::<Assembling>::flags()) {
        for (system, key) in &flag.owners {
            let kinds =
                [key.flag, Some(flag.kind)].map(|kind| kind.as_ref().map(std::mem::discriminant));
            assert_eq!(kinds[0], kinds[1], "--{} of {system}", key.name);
        }
    }
}
