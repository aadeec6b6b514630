//! The live window of vblank: save the file, see the frame.
//!
//! It is a thin client of `vblank-project`, and holds no rule of any game. Beyond what this
//! example shows, the crate is internal: it may change in any release.
//!
//! ```no_run
//! use vblank_project::Setup;
//!
//! vblank_studio::run(Some("pokeemerald".into()), None, Setup::default())?;
//! # Ok::<(), vblank_project::Error>(())
//! ```

mod app;
mod documents;
mod origin;
mod player;
mod session;
mod views;
mod watch;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use eframe::egui::ViewportBuilder;
use vblank_core::Rule;
use vblank_system::{Result, Setup};

use crate::app::Studio;
use crate::origin::Origin;

/// Opens the window on an entry of `source`, or on the built-in examples, and returns when it closes.
///
/// It must be called on the main thread. Where there is no display it is an error.
pub fn run(source: Option<PathBuf>, name: Option<String>, setup: Setup) -> Result<()> {
    let viewport = ViewportBuilder::default()
        .with_app_id("vblank")
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([960.0, 600.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let origin = source.map_or_else(Origin::demo, Origin::Disk);
    let create = |context: &eframe::CreationContext| -> Box<dyn eframe::App> {
        Box::new(Studio::new(context, origin, name, setup))
    };
    eframe::run_native("vblank", options, Box::new(|context| Ok(create(context)))).map_err(
        |cause| {
            // The window library's errors begin with a place in its own source.
            let cause = cause.to_string();
            Rule::FAILED
                .report(format!(
                    "cannot open a window: {}",
                    cause.rsplit(": ").next().unwrap_or(&cause)
                ))
                .with_help(
                    "with no display, `vblank render` and `vblank gallery` write pictures to files",
                )
                .into()
        },
    )
}
