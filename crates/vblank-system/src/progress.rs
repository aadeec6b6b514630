//! How far a long job has come.

/// What shows how far a long job has come. `()` shows nothing.
pub trait Progress: Sync {
    /// The job has this many more steps than was known.
    fn add_steps(&self, _steps: usize) {}

    /// A step is done.
    fn step(&self) {}
}

impl Progress for () {}
