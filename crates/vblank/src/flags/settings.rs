//! A flag for each setting that a system declares.

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Command};
use serde_json::Value;
use vblank_project::SYSTEMS;
use vblank_system::{Scope, Setup, SetupKey, ValueKind};

/// What a verb does, which decides the settings that bear on it.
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

/// The settings that were given on the command line.
pub(crate) struct SettingFlags<J> {
    given: Vec<(&'static str, Value)>,
    job: PhantomData<J>,
}

impl<J: Job> SettingFlags<J> {
    pub(crate) fn setup(&self) -> Setup {
        self.over(Setup::default())
    }

    pub(crate) fn over(&self, mut setup: Setup) -> Setup {
        self.given.iter().for_each(|(key, value)| setup.set(key, value.clone()));
        setup
    }

    /// Each setting under a heading, those that systems share only once.
    fn offered() -> impl Iterator<Item = (&'static str, &'static SetupKey)> {
        let all = || {
            SYSTEMS
                .iter()
                .flat_map(|it| it.keys().map(|key| (it.name, key)))
                .filter(|(_, setting)| setting.flag.is_some() && J::SCOPES.contains(&setting.scope))
        };
        all().filter_map(move |(system, setting)| {
            let mut owners = all().filter(|(_, other)| other.name == setting.name);
            let is_first = owners.next()?.0 == system;
            is_first.then(|| (owners.next().map_or(system, |_| "Several systems"), setting))
        })
    }
}

impl<J: Job> clap::Args for SettingFlags<J> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::offered().map(|(heading, setting)| flag(setting).help_heading(heading)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<J: Job> clap::FromArgMatches for SettingFlags<J> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Self::offered().filter_map(|(_, it)| Some((it.name, value(it, matches)?)));
        Ok(Self { given: given.collect(), job: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// Keeps a key such as `name` apart from a verb's own argument of that name.
fn id(setting: &SetupKey) -> String {
    format!("setting:{}", setting.name)
}

fn flag(setting: &SetupKey) -> Arg {
    let flag =
        Arg::new(id(setting)).long(setting.flag_name()).short(setting.short).help(setting.help);
    match setting.flag.unwrap_or(ValueKind::Switch) {
        ValueKind::Switch => flag.action(ArgAction::SetTrue),
        ValueKind::Integer(name) => {
            flag.value_name(name).value_parser(integer).allow_hyphen_values(true)
        }
        ValueKind::Text(name) => flag.value_name(name).allow_hyphen_values(true),
        ValueKind::List(name) => {
            flag.value_name(name).allow_hyphen_values(true).action(ArgAction::Append)
        }
        _ => flag.value_name("FILE").value_hint(clap::ValueHint::FilePath),
    }
}

fn value(setting: &SetupKey, matches: &ArgMatches) -> Option<Value> {
    let id = id(setting);
    Some(match setting.flag? {
        ValueKind::Switch => matches.get_flag(&id).then_some(true)?.into(),
        ValueKind::Integer(_) => (*matches.get_one::<i64>(&id)?).into(),
        ValueKind::List(_) => matches.get_many::<String>(&id)?.map(String::as_str).collect(),
        _ => matches.get_one::<String>(&id)?.as_str().into(),
    })
}

fn integer(text: &str) -> Result<i64, &'static str> {
    let hex = ["0x", "0X", "$"].iter().find_map(|prefix| text.strip_prefix(prefix));
    hex.map_or_else(|| text.parse(), |digits| i64::from_str_radix(digits, 16))
        .map_err(|_| "expected a whole number, such as 26, 0x1A or $1A")
}
