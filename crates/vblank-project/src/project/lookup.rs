//! From a name to a clip.

use vblank_core::Location;
use vblank_system::{Clip, Error, Result, Setup, System};

use super::{Member, Project};

/// A clip for a job on many entries, not all of which need take the same setup.
pub struct ClipOrDefault {
    /// The clip, or why it cannot be played even with the default setup.
    pub clip: Result<Box<dyn Clip>>,
    /// Why it does not take the setup, if it does not.
    pub refusal: Option<Error>,
}

impl Project {
    /// Opens the entry that `name` stands for: its name, or any short form that fits no other.
    /// The name may be left out where there is only one.
    pub fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        Ok(self.clip_and_system(name, setup)?.0)
    }

    /// [`Project::clip`], with the system that plays it.
    pub fn clip_and_system(
        &self,
        name: Option<&str>,
        setup: &Setup,
    ) -> Result<(Box<dyn Clip>, &'static System)> {
        let setup = self.for_a_job(setup);
        self.with_entry(name, |member, own| Ok((member.clip(own, &setup)?, member.system)))
    }

    /// Opens the entry of this full name with those keys of `setup` that are for its system or, if
    /// it refuses them, with the default setup.
    pub fn clip_or_default(&self, full_name: &str, setup: &Setup) -> ClipOrDefault {
        let Some(name) = self.index().get(full_name) else {
            return ClipOrDefault { clip: self.clip(Some(full_name), setup), refusal: None };
        };
        let member = self.members()[name.member];
        let setup = self.for_a_member(member, setup);
        match member.clip(Some(&name.own), &setup) {
            Err(refusal) if setup.keys().next().is_some() => ClipOrDefault {
                clip: member.clip(Some(&name.own), &Setup::default()),
                refusal: Some(refusal),
            },
            clip => ClipOrDefault { clip, refusal: None },
        }
    }

    /// Where the file or checkout that was opened defines `name`.
    pub fn definition(&self, name: &str) -> Option<Location> {
        self.main.as_ref()?.source().ok()?.definition(name)
    }

    /// Does `job` with the member that `name` is meant for, and the name as that member knows it.
    pub(crate) fn with_entry<'a, T>(
        &'a self,
        name: Option<&str>,
        job: impl Fn(&'a Member, Option<&str>) -> Result<T>,
    ) -> Result<T> {
        let main_error = match self.main.as_ref().map(|main| job(main, name)) {
            Some(Ok(done)) => return Ok(done),
            failed => failed.and_then(Result::err),
        };
        let members = self.members();
        for member in members.iter().filter(|member| !member.prefix.is_empty()) {
            match name.map(|name| (name.strip_prefix(&member.prefix), name)) {
                Some((Some(own), _)) => return job(member, Some(own)),
                Some((_, file)) if member.prefix.strip_suffix(':') == Some(file) => {
                    return job(member, None);
                }
                _ => {}
            }
        }
        match (members.as_slice(), main_error) {
            ([_], Some(error)) => Err(error),
            ([only], None) => job(only, name),
            (_, main_error) => match (self.index().choose(name), main_error) {
                (Ok(name), _) => job(members[name.member], Some(&name.own)),
                (Err(_), Some(error)) => Err(error),
                // A system may know other names for its entries, such as a row's number.
                (Err(unknown), None) => (members.iter().filter(|member| member.prefix.is_empty()))
                    .find_map(|member| job(member, name).ok())
                    .ok_or_else(|| [&self.index().omitted[..], &[unknown]].concat().into()),
            },
        }
    }
}
