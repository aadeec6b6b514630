//! Opening a project, and following its pointers.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use vblank_cdata::{Address, ObjectId, Options, Problem, Program, Span, Target, Unit, Word};
use vblank_core::Diagnostic;
use vblank_files::Files;

use super::catalog::Catalog;
use super::known::SPECIAL_PALETTE_TAGS;
use super::layout::{self, Layout};
use super::species::PLAIN_TABLES;
use crate::art::GfxConverter;
use crate::format::{MACROS, Macro};
use crate::make::Makefile;
use crate::rules::{BAD_POINTER, UNREADABLE};

/// The types whose objects are evaluated, along with any struct that holds or points to one.
const RECORDS: [&str; 14] = [
    "AnimCmd",
    "AffineAnimCmd",
    "OamData",
    "SpriteTemplate",
    "SpriteFrameImage",
    "SpriteSheet",
    "CompressedSpriteSheet",
    "SpritePalette",
    "CompressedSpritePalette",
    "Subsprite",
    "SubspriteTable",
    "MonCoords",
    "TrainerFrontPicInfo",
    "TrainerBackPicInfo",
];
/// Names that are weighed as what an undefined one was meant to be.
const MAX_SUGGESTIONS: usize = 256;
const TASK_STARTER: &str = "PrepareAffineAnimInTaskData";

/// A macro that writes a command, with the type of that command.
fn element_macro(command: &Macro) -> (Word, String) {
    let union = if command.name.starts_with("AFFINE") { "AffineAnimCmd" } else { "AnimCmd" };
    (Word::of(command.name), format!("union {union}"))
}

/// An unbuilt decompilation, a folder of C files, or one C file. Files are read when first needed.
///
/// ```
/// use vblank_files::Files;
/// use vblank_gba::{AffineCmd, Checkout};
///
/// let source = "const union AffineAnimCmd sSpin[] = { AFFINEANIMCMD_FRAME(0, 0, 8, 32), AFFINEANIMCMD_END };";
/// let checkout = Checkout::open(Files::default().with("spin.c", source), "spin.c".as_ref(), &[])?;
/// assert_eq!(checkout.affine_commands("sSpin")?[0], AffineCmd::frame(0, 0, 8, 32));
/// assert!(checkout.check().is_empty());
/// # Ok::<(), vblank_core::Diagnostic>(())
/// ```
pub struct Checkout {
    path: PathBuf,
    defines: Vec<String>,
    pub(super) files: Files,
    pub(super) layout: Layout,
    pub(crate) program: Program,
    pub(crate) converter: GfxConverter,
    /// Each table that has been searched for by name.
    pub(super) known_tables: Mutex<HashMap<&'static str, Option<ObjectId>>>,
    catalogs: Vec<OnceLock<Catalog>>,
}

impl Checkout {
    /// Whether `path` is a C file, or is or lies inside a checkout.
    pub fn recognizes(files: &Files, path: &Path) -> bool {
        Layout::fits(files, path)
    }

    /// The paths to open so as to cover each C file of `inside`, the files in and below `folder`.
    pub fn paths_covering(files: &Files, folder: &Path, inside: &[PathBuf]) -> Vec<PathBuf> {
        layout::paths_covering(files, folder, inside)
    }

    /// Opens a folder or a file. One inside a checkout gets that checkout's headers and art.
    ///
    /// Each of `defines`, `NAME` or `NAME=VALUE`, overrides the Makefile's macro or variable.
    pub fn open(files: Files, path: &Path, defines: &[String]) -> Result<Self, Diagnostic> {
        Self::open_with(files, path, defines, Program::new)
    }

    /// Opens the same path again, and reads only the C files that have changed.
    pub fn reopen(&self, files: Files) -> Result<Self, Diagnostic> {
        Self::open_with(files, &self.path, &self.defines, |files, options| {
            self.program.reopen(files, options)
        })
    }

    fn open_with(
        files: Files,
        path: &Path,
        defines: &[String],
        program: impl FnOnce(Files, Options) -> Program,
    ) -> Result<Self, Diagnostic> {
        let layout = Layout::of(&files, path)?;
        let settings: Vec<_> = defines.iter().filter_map(|define| define.split_once('=')).collect();
        let makefile = Makefile::read(&files, &layout.root, &settings);
        let mut options = Options::default();
        options.sources = layout.sources.clone();
        options.fragments = layout.fragments.clone();
        options.include_folders = layout.include_folders();
        options.defines = [&makefile.defines(), defines].concat();
        options.flags = makefile.words("$(CPPFLAGS)", "");
        options.prelude = include_str!("prelude.h").to_owned();
        options.interest.records = RECORDS.map(Word::of).into();
        options.interest.calls = vec![TASK_STARTER.to_owned()];
        options.interest.element_macros = MACROS.iter().map(element_macro).collect();
        options.interest.objects = PLAIN_TABLES.map(Word::of).into();
        options.interest.constants = SPECIAL_PALETTE_TAGS.map(str::to_owned).into();
        Ok(Self {
            path: path.to_owned(),
            defines: defines.to_vec(),
            program: program(files.clone(), options),
            converter: GfxConverter::new(files.clone(), layout.root.clone(), makefile),
            known_tables: Mutex::default(),
            catalogs: layout.sources.iter().map(|_| OnceLock::new()).collect(),
            layout,
            files,
        })
    }

    /// A path in it as its own files would spell it, such as `graphics/balls/net.png`.
    pub fn relative(&self, path: &Path) -> String {
        self.layout.spell(path)
    }

    /// Its files.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn unit(&self, unit: usize) -> &Unit {
        self.program.unit(unit)
    }

    pub(crate) fn catalog(&self, unit: usize) -> &Catalog {
        self.catalogs[unit].get_or_init(|| Catalog::of(self.unit(unit), unit))
    }

    /// The object that a pointer, written at `span` in `unit`, leads into.
    pub(crate) fn follow(
        &self,
        unit: usize,
        address: &Address,
        span: Span,
    ) -> Result<ObjectId, Diagnostic> {
        let id = self.program.resolve(unit, &address.target).ok_or_else(|| {
            let name = self.name_of(unit, &address.target);
            if address.is_declared {
                let message = format!("`{name}` is declared, but no C file here defines it");
                return self
                    .bad_pointer(unit, span, message)
                    .with_help("data in assembly is not read");
            }
            let known =
                self.unit(unit).objects().iter().filter_map(|object| object.name.as_deref());
            let known =
                known.filter(|own| own.len().abs_diff(name.len()) <= 3).take(MAX_SUGGESTIONS);
            let error =
                self.unreadable(unit, &Problem::new(span, format!("`{name}` is not defined")));
            error.maybe_help(vblank_core::suggest::did_you_mean(name, known))
        })?;
        match &self.program.object(id).problem {
            Some(problem) => Err(self.unreadable(id.unit, problem)),
            None => Ok(id),
        }
    }

    pub(super) fn name_of<'a>(&'a self, unit: usize, target: &'a Target) -> &'a str {
        match target {
            Target::Name(name) => name,
            Target::Object(index) => {
                self.unit(unit).objects()[*index].name.as_deref().unwrap_or("this")
            }
        }
    }

    /// A finding about a pointer that a compiler would accept.
    pub(super) fn bad_pointer(&self, unit: usize, span: Span, message: String) -> Diagnostic {
        BAD_POINTER.report(message).at(self.unit(unit).locate(span))
    }

    pub(crate) fn unreadable(&self, unit: usize, problem: &Problem) -> Diagnostic {
        UNREADABLE.report(&problem.message).at(self.unit(unit).locate(problem.span))
    }
}
