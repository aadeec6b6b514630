//! A checkout as a program: its C, compiled on demand, linked with its script and the scene.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use vblank_agb::{Console, Screen};
use vblank_core::{Diagnostic, Rule};
use vblank_cvm::{Blob, Machine, Options, Program, Relocation};
use vblank_files::{Files, Text, Version, normalize};
use vblank_gas::Object;
use vblank_gba::{Build, Layout};

use super::interface::{Interface, Slots};
use super::natives::{self, Native};
use super::observer::Instruments;
use super::script::Script;
use crate::assets::{self, Assets};

/// Where a checkout keeps its battle animations.
pub(crate) const SCRIPT_FILE: &str = "data/battle_anim_scripts.s";
const OWN_SCENE_FILE: &str = "vblank-scene.c";
const BUILT_IN_SCENE_FILE: &str = "(vblank's scene).c";
/// The headers whose constants a user names. Each is read alone, so that its prefix is its own.
pub(super) const CONSTANT_HEADERS: [&str; 4] = ["moves.h", "species.h", "battle.h", "songs.h"];
/// The constants of headers that the build generates from maps, which no animation depends on.
const GENERATED_PREFIXES: [&str; 8] = [
    "WARP_ID_",
    "KANTO_MAPSEC",
    "MAP_",
    "MAPSEC_",
    "LAYOUT_",
    "LOCALID_",
    "HEAL_LOCATION_",
    "METLOC_",
];
/// The functions that make a sprite and a task, in the order of [`Interface::slots`].
const CREATORS: [&str; 2] = ["CreateSpriteAt", "CreateTask"];
/// Instructions of one call of the scene. The console runs about 100,000 in a frame.
const MAX_STEPS: u64 = 20_000_000;

/// How a checkout is to be read.
#[derive(Clone, Default)]
pub(crate) struct GameOptions {
    pub defines: Vec<String>,
    pub scene_file: Option<PathBuf>,
    pub instruments: Option<Instruments>,
}

/// A machine, a console and its picture after the scene has faded in, by the species and terrain in it.
type Backdrops = HashMap<([u32; 4], u32), (Machine, Console, Screen)>;

pub(crate) struct Game {
    pub script: Script,
    pub(super) files: Files,
    pub(super) root: PathBuf,
    pub(super) scene_file: PathBuf,
    pub(super) natives: Vec<Native>,
    /// The functions whose calls the host hears of, by id. [`CREATORS`] come first.
    pub(super) observed: Vec<&'static str>,
    pub(super) backdrops: Mutex<Backdrops>,
    program: Mutex<Program>,
    interface: OnceLock<Result<Interface, Diagnostic>>,
    /// What the script was assembled from, which tells a reload whether to do that again.
    assembly: Arc<Assembly>,
    build: Arc<Build>,
}

struct Assembly {
    /// The script with all that it includes.
    text: Text,
    /// The macros and symbols that the build gives it.
    settings: (Vec<String>, Vec<(String, i64)>),
    headers: Vec<(Arc<Path>, Option<Version>)>,
}

impl Game {
    /// Assembles the script. Whatever has not changed since `previous` is kept.
    pub(crate) fn open(
        files: &Files,
        layout: &Layout,
        options: &GameOptions,
        previous: Option<&Self>,
    ) -> Result<Self, Diagnostic> {
        let root = &layout.root;
        let (scene_file, files) = scene(files, root, options)?;
        let is_set =
            options.defines.iter().any(|define| define.split('=').next() == Some("MODERN"));
        let defines =
            [&options.defines[..], &Vec::from_iter((!is_set).then(|| "MODERN=1".to_owned()))]
                .concat();
        let build = Build::read(files.clone(), root, &defines);
        let build = Arc::new(match previous {
            Some(previous) => build.after(&previous.build),
            None => build,
        });
        let random = files.text(&root.join("src/random.c"));
        let natives =
            natives::all(random.is_ok_and(|text| text.as_str().contains("NAKED Random32")));

        let mut settings = Options::default();
        let headers = CONSTANT_HEADERS.map(|name| constant_header(root, name));
        let others = layout.sources.iter().filter(|&source| *source != scene_file).cloned();
        settings.c.sources =
            [scene_file.clone()].into_iter().chain(others).chain(headers).collect();
        settings.c.fragments.clone_from(&layout.fragments);
        settings.c.include_folders = layout.include_folders();
        settings.c.defines = [build.macros(), defines].concat();
        settings.c.flags = build.preprocessor_flags();
        settings.c.generated_prefixes = GENERATED_PREFIXES.map(str::to_owned).into();
        settings.natives = natives.iter().map(|(name, _)| (*name).to_owned()).collect();
        let observed = [&CREATORS[..], options.instruments.map_or(&[], |it| it.functions)].concat();
        settings.observed = observed.iter().map(|&name| name.to_owned()).collect();
        settings.check_bounds = options.instruments.is_some();
        settings.asset_calls = assets::CALLS.iter().map(|&name| name.to_owned()).collect();
        settings.steps = MAX_STEPS;

        let given = (settings.c.defines.clone(), build.assembler_symbols());
        let assets = Arc::new(Assets::new(build.clone(), files.clone(), root));
        let mut program = match previous {
            Some(previous) => previous.program().reopen(files.clone(), settings, assets),
            None => Program::new(files.clone(), settings, assets),
        };
        for name in options.instruments.iter().flat_map(|it| it.variables) {
            program.watch(name);
        }
        let (object, assembly) =
            assemble(&files, root, &mut program, &scene_file, given, previous)?;
        let address =
            program.add_blob(blob(&object)).map_err(|fault| Rule::FAILED.report(fault.message))?;
        Ok(Self {
            script: Script { object, address },
            files,
            root: root.clone(),
            scene_file,
            natives: natives.into_iter().map(|(_, native)| native).collect(),
            observed,
            backdrops: Mutex::default(),
            program: Mutex::new(program),
            interface: OnceLock::new(),
            assembly: Arc::new(assembly),
            build,
        })
    }

    /// A copy with a program of its own, for another thread. A battle that has run so far can go on in it.
    pub(crate) fn fork(&self) -> Self {
        Self {
            script: Script { object: self.script.object.clone(), address: self.script.address },
            files: self.files.clone(),
            root: self.root.clone(),
            scene_file: self.scene_file.clone(),
            natives: self.natives.clone(),
            observed: self.observed.clone(),
            backdrops: Mutex::default(),
            program: Mutex::new(self.program().clone()),
            interface: self.interface.clone(),
            assembly: self.assembly.clone(),
            build: self.build.clone(),
        }
    }

    /// The value of a constant expression in the scene's file.
    pub(crate) fn scene_constant(&self, program: &mut Program, expression: &str) -> Option<i64> {
        program.constant(&self.scene_file, expression)
    }

    /// The names that the scene gives `Scene_Address`, which its code reaches without a link.
    pub(crate) fn names_looked_up_by_scene(&self) -> Vec<String> {
        let Ok(scene) = self.files.text(&self.scene_file) else { return Vec::new() };
        let calls = scene.as_str().split("Scene_Address(\"").skip(1);
        calls.filter_map(|rest| Some(rest.split_once('"')?.0.to_owned())).collect()
    }

    /// What a message calls the tag of a sheet or a palette.
    pub(crate) fn tag_name(&self, program: &mut Program, tag: u32) -> String {
        let named = program
            .constants(&self.scene_file, "ANIM_TAG_")
            .into_iter()
            .find(|(_, value)| *value == i64::from(tag));
        named.map_or_else(|| format!("tag {tag}"), |(name, _)| format!("`{name}`"))
    }

    /// The compiled C, which grows as it is run.
    pub(crate) fn program(&self) -> MutexGuard<'_, Program> {
        self.program.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Links the scene at the first call, which must come before any variable is used.
    pub(super) fn interface(&self, program: &mut Program) -> Result<&Interface, Diagnostic> {
        let interface = self.interface.get_or_init(|| Interface::link(program, &self.scene_file));
        interface.as_ref().map_err(Diagnostic::clone)
    }

    /// `gSprites` and `gTasks`, once a battle has begun.
    pub(crate) fn slots(&self) -> &[Option<Slots>; 2] {
        self.interface.get().and_then(|it| it.as_ref().ok()).map_or(&[None, None], |it| &it.slots)
    }

    pub(super) fn is_built_in_scene(&self, file: &Path) -> bool {
        file.ends_with(BUILT_IN_SCENE_FILE)
    }
}

pub(super) fn constant_header(root: &Path, name: &str) -> PathBuf {
    root.join("include/constants").join(name)
}

/// The scene's file, and `files` with the built-in scene laid over them if that is the one.
fn scene(
    files: &Files,
    root: &Path,
    options: &GameOptions,
) -> Result<(PathBuf, Files), Diagnostic> {
    let own = Some(root.join(OWN_SCENE_FILE)).filter(|path| files.is_file(path));
    if let Some(path) = options.scene_file.as_deref().map(normalize).or(own) {
        files.size(&path)?;
        return Ok((path, files.clone()));
    }
    let path = root.join(BUILT_IN_SCENE_FILE);
    Ok((path.clone(), files.clone().with(path, include_str!("scene.c"))))
}

fn assemble(
    files: &Files,
    root: &Path,
    program: &mut Program,
    scene_file: &Path,
    settings: (Vec<String>, Vec<(String, i64)>),
    previous: Option<&Game>,
) -> Result<(Arc<Object>, Assembly), Diagnostic> {
    let source = vblank_gas::Source::read(files, &root.join(SCRIPT_FILE), &[root.to_owned()])?;
    let text = source.text();
    if let Some(Game { assembly: old, script, .. }) = previous
        && (old.text.as_str(), &old.settings) == (text.as_str(), &settings)
        && old.headers.iter().all(|(header, version)| files.version(header) == *version)
        && script.object.diagnostics.is_empty()
    {
        return Ok((
            script.object.clone(),
            Assembly { text, settings, headers: old.headers.clone() },
        ));
    }
    let preprocessed = program.sources().preprocess_assembly(text.clone());
    let symbols = [settings.1.clone(), preprocessed.enumerators].concat();
    let mut in_c = |name: &str| program.constant(scene_file, name);
    let mut object = source.assemble(&preprocessed.text, &symbols, &mut in_c);
    for (place, message) in preprocessed.problems {
        let in_script =
            place.line().filter(|_| place.file == *text.path()).map(|line| source.locate(line));
        object
            .diagnostics
            .push(vblank_gas::RULES[0].report(message).at(in_script.unwrap_or(place)));
    }
    let headers =
        preprocessed.files.into_iter().map(|header| (header.clone(), files.version(&header)));
    Ok((Arc::new(object), Assembly { text, settings, headers: headers.collect() }))
}

fn blob(object: &Object) -> Blob {
    let relocation = |pointer: &vblank_gas::Relocation| Relocation {
        offset: pointer.offset,
        symbol: pointer.symbol.clone(),
        addend: pointer.addend,
        location: Some(object.locate(pointer.line)),
    };
    Blob {
        name: SCRIPT_FILE.to_owned(),
        bytes: object.bytes.clone(),
        labels: object.labels.iter().map(|label| (label.name.clone(), label.offset)).collect(),
        relocations: object.relocations.iter().map(relocation).collect(),
    }
}
