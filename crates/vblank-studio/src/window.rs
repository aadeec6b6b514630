//! The studio in a native window.

use std::path::PathBuf;

use egui::{Context, Ui, ViewportBuilder};
use vblank_core::Rule;
use vblank_system::{Result, Setup};

use crate::app::Studio;
use crate::origin::Origin;
use crate::views::apply_theme;

const RECENT_KEY: &str = "recent";

/// Opens the window on an entry of `source`, or on the built-in examples, and returns when it closes.
///
/// It must be called on the main thread. Where there is no display it is an error.
///
/// ```no_run
/// use vblank_project::Setup;
///
/// vblank_studio::run(Some("pokeemerald".into()), None, Setup::default())?;
/// # Ok::<(), vblank_project::Error>(())
/// ```
pub fn run(source: Option<PathBuf>, name: Option<String>, setup: Setup) -> Result<()> {
    let viewport = ViewportBuilder::default()
        .with_app_id("vblank")
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([960.0, 600.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let origin = source.map_or_else(Origin::demo, Origin::Disk);
    let create = |creation: &eframe::CreationContext| -> Box<dyn eframe::App> {
        let recent = creation.storage.and_then(|storage| eframe::get_value(storage, RECENT_KEY));
        apply_theme(&creation.egui_ctx);
        Box::new(Studio::new(&creation.egui_ctx, origin, name, setup, recent.unwrap_or_default()))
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

impl eframe::App for Studio {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.poll(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, RECENT_KEY, &self.recent);
    }

    /// That memory holds the editor's undo history, which is the user's text and not ours to keep.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}
