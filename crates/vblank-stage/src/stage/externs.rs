//! How a host gives scripts functions of its own.

use alloc::sync::Arc;

use super::Stage;
use crate::{
    error::Error,
    handle::{FunctionHandle, Key},
    runtime::externs::Caller,
};

impl Stage {
    /// Answers the script's `extern function` of this name, in place of its body. The answer outlasts
    /// [`Stage::restore`] and [`Stage::reload`].
    ///
    /// A rollback plays ticks again, so the same values must give the same answer in the same tick. Keep
    /// what changes in the script's variables, and read it through the [`Caller`].
    ///
    /// ```
    /// # use vblank_stage::{Buttons, Program, Stage};
    /// let script = "var floor = 0
    ///     extern function ground(x) { return 100 }
    ///     main { floor = ground(20) }";
    /// let mut stage = Stage::new(&Program::compile(script, &[])?);
    /// let heights = [100, 96, 90];
    /// stage.provide("ground", move |[x], _| heights[(x / 16).clamp(0, 2) as usize])?;
    /// stage.tick(Buttons::NONE);
    /// assert_eq!(stage.global("floor")?, 96);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn provide<const N: usize>(
        &mut self,
        function: impl Key<FunctionHandle>,
        answer: impl Fn([i32; N], Caller<'_>) -> i32 + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.provide_with_arity(function, N, move |values, caller| {
            answer(core::array::from_fn(|index| values[index]), caller)
        })
    }

    /// Like [`Stage::provide`], where the number of values is not known until the host runs.
    pub fn provide_with_arity(
        &mut self,
        function: impl Key<FunctionHandle>,
        parameters: usize,
        answer: impl Fn(&[i32], Caller<'_>) -> i32 + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let routine = self.code().find_function(function.name_or_handle())?;
        self.externs.provide(&self.program.0, routine, parameters, Arc::new(answer))
    }
}
