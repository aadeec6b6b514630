//! Going back to an earlier state, and going on with another script.

use alloc::{format, string::String, vec::Vec};
use core::hash::Hasher;

use super::Stage;
use crate::{
    error::{Error, ErrorKind},
    load::Program,
    runtime::state::State,
    snapshot::{Saved, Snapshot},
};

impl Stage {
    /// A hash of the whole state, to find where two machines have drifted apart. It is the same on every
    /// platform, for one version of this crate and one script.
    pub fn hash(&self) -> u64 {
        let mut hasher = self.state.timeless_hash();
        hasher.write_u64(self.state.tick);
        hasher.finish()
    }

    /// The whole state.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.program, self.state.clone())
    }

    /// Overwrites an earlier snapshot and reuses its memory, so that a ring of them allocates nothing.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot) {
        match snapshot.state_mut(&self.program) {
            Some(state) => state.copy_from(&self.state),
            None => *snapshot = self.snapshot(),
        }
    }

    /// Goes back to a snapshot. If it names anything that this stage's script lacks, nothing changes.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if let Some(state) = snapshot.state(&self.program) {
            self.state.copy_from(state);
            self.report.clear();
            return Ok(());
        }
        let (state, losses) = snapshot.saved().to_state(self.code())?;
        if let Some(loss) = losses.first() {
            return Err(ErrorKind::Snapshot
                .because(format!("the snapshot was made with another script: {loss}")));
        }
        self.replace(state);
        Ok(())
    }

    /// Goes back to a snapshot that was made with another version of the script, keeping all that still
    /// has a place. Gives one sentence for each thing that does not.
    pub fn restore_what_fits(&mut self, snapshot: &Snapshot) -> Result<Vec<String>, Error> {
        let (state, losses) = snapshot.saved().to_state(self.code())?;
        self.replace(state);
        Ok(losses)
    }

    /// Goes on with an edited script. Actors, variables and running scripts are matched by name; a
    /// script whose place is gone starts again. Gives one sentence for each thing that could not be kept.
    pub fn reload(&mut self, program: &Program) -> Result<Vec<String>, Error> {
        let mut saved = Saved::of(self.code(), &self.state);
        saved.follow_edit(self.code(), &program.0);
        let (state, mut losses) = saved.to_state(&program.0)?;
        losses.extend(self.externs.rebind(&program.0));
        self.program = program.clone();
        self.replace(state);
        self.engine().revive_tick_handlers();
        Ok(losses)
    }

    fn replace(&mut self, state: State) {
        self.state = state;
        self.report.clear();
    }
}
