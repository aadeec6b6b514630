use std::io::Write;
use std::path::{Path, PathBuf};

use vblank_files::Files;
use vblank_project::{ClipRenderer, PictureFile, Project, RenderOptions};
use vblank_system::Setup;

use crate::console;
use crate::flags::OverwriteFlag;
use crate::outcome::{Outcome, Result};

/// Draw the built-in demo, and write out the examples to edit
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  vblank demo\n  vblank demo --examples my-examples")]
pub(crate) struct Demo {
    /// The picture to write: .gif, .apng or .png
    #[arg(short, long, value_name = "FILE", default_value = "vblank-demo.gif")]
    output: PathBuf,

    /// Also write the demo's script and art, and every other example, into DIR
    #[arg(long, value_name = "DIR")]
    examples: Option<PathBuf>,

    #[command(flatten)]
    overwrite: OverwriteFlag,
}

impl Demo {
    pub(crate) fn run(self) -> Result {
        let outputs = self.overwrite.outputs(&Files::default());
        let picture = PictureFile::claim(&outputs, &self.output)?;
        if let Some(folder) = &self.examples {
            let examples: Vec<_> = vblank_examples::files()
                .map(|(path, content)| (folder.join(path), content))
                .collect();
            outputs.write_editable(&examples)?;
            console::say(format!(
                "Wrote {} example files into {}.",
                examples.len(),
                folder.display()
            ));
        }
        let files = vblank_examples::files()
            .fold(Files::default(), |all, (path, content)| all.with(path, content));
        let setup = Setup::default();
        let clip =
            Project::open(Path::new(vblank_examples::DEMO), files, &setup)?.clip(None, &setup)?;
        let renderer = ClipRenderer::new(&*clip, RenderOptions::default())?;
        renderer.save(&picture)?;
        console::say(format!("Wrote {}: {} frames.\n", self.output.display(), renderer.frames()));

        let mut out = console::results();
        writeln!(out, "Try next:")?;
        console::write_table(&mut out, "  ", self.next_steps())?;
        Outcome::Done.after(out.flush())
    }

    fn next_steps(&self) -> Vec<[String; 2]> {
        let folder = self.examples.as_deref().unwrap_or(Path::new("vblank-examples"));
        let script = folder.join(vblank_examples::DEMO).to_string_lossy().into_owned();
        let script = shell_escape::escape(script.into());
        let write_out =
            (format!("demo --examples {}", folder.display()), "write out its script and art");
        let steps = self.examples.is_none().then_some(write_out).into_iter().chain([
            (format!("studio {script}"), "edit it, and see each save at once"),
            (format!("render {script} --boxes -o boxes.gif"), "see its hit boxes"),
            ("list CHECKOUT_OR_ROM".to_owned(), "see what your own game holds"),
        ]);
        steps
            .map(|(arguments, purpose)| [format!("vblank {arguments}"), format!("# {purpose}")])
            .collect()
    }
}
