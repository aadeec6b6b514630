//! What an item compiles to, without the spelling: two versions of it are compared by this.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use vblank_cdata::{Data, Span, Value};

use super::catalog::Origin;
use super::items::Item;
use super::loaded::{LoadedItem, Table};
use super::look::View;
use super::project::Checkout;
use crate::art::{Art, Frames};
use crate::format::{AffineCmd, Command, Op};
use crate::player::Channel;

/// Members that lead to commands and art, which are hashed for their content and not their names.
const FOLLOWED_MEMBERS: [&str; 4] = ["oam", "anims", "affineAnims", "images"];
const TAG_MEMBERS: [&str; 2] = ["tileTag", "paletteTag"];

impl Checkout {
    /// A hash of each part of an item, played or not, under the part's name. An item that cannot
    /// be read has the one part `texts`, the hash of its definition.
    ///
    /// A species has the parts of each of its looks, so a name can come several times.
    pub fn digest(&self, item: &Item) -> Vec<(&'static str, u64)> {
        if item.look().is_none() {
            return self.digest_as_shown(item);
        }
        let looks =
            self.looks(item).into_iter().filter_map(|look| Some((look, self.in_look(item, look)?)));
        let parts = looks.flat_map(|(look, item)| {
            let rename = move |(part, content)| {
                let part = match (part, look.view) {
                    ("pictures", View::Front) => "front pictures",
                    ("pictures", View::Back) => "back pictures",
                    ("pictures", View::Follower) => "follower pictures",
                    ("pictures", View::Icon) => "icons",
                    ("palettes", _) if look.is_shiny => "shiny palettes",
                    _ => part,
                };
                (part, hash((look, content)))
            };
            self.digest_as_shown(&item).into_iter().map(rename)
        });
        parts.chain([("entrances", hash(self.battle_numbers(item)))]).collect()
    }

    fn digest_as_shown(&self, item: &Item) -> Vec<(&'static str, u64)> {
        let loaded = match self.load(item) {
            Ok(loaded) => loaded,
            Err(error) => return vec![("texts", hash((error.message, self.definition(item))))],
        };
        let (template, is_for_tasks) = (&loaded.template, self.is_for_tasks(item));
        let anims = reachable(loaded.table(Channel::Anim), &template.anims, |_| false);
        let chains = |command: AffineCmd| is_for_tasks && command.duration() == 0;
        let affine_anims = reachable(loaded.table(Channel::Affine), &template.affine_anims, chains);
        let art = self.art(item, &loaded);
        let images = anims.iter().flatten().copied().flatten().map(|command| command.image());
        let images: BTreeSet<u16> = images.chain([art.resting_image]).collect();
        let colors = art.colors.iter().take(if art.oam.has_256_colors { 256 } else { 16 });
        vec![
            ("commands", hash((anims, affine_anims, is_for_tasks))),
            ("attributes", self.attributes_digest(item, &loaded, &art)),
            ("pictures", pictures_digest(item, &art, &images)),
            ("palettes", hash(colors.skip(1).map(|color| color.0).collect::<Vec<_>>())),
        ]
    }

    fn attributes_digest(&self, item: &Item, loaded: &LoadedItem, art: &Art) -> u64 {
        let mut state = DefaultHasher::new();
        (item.kind, loaded.template.oam, loaded.template.tiles, art.oam).hash(&mut state);
        let Some(def) = self.sprite_def_of(item) else { return state.finish() };
        if let Some(record) = def.record() {
            // Tags are renumbered with every new sheet, so they count only where they found no art.
            let found_art = !art.is_card() && art.notes.is_empty();
            let skipped = [&FOLLOWED_MEMBERS[..], if found_art { &TAG_MEMBERS } else { &[] }];
            self.members(item.unit, record, &skipped.concat()).hash(&mut state);
        }
        if let Ok(Some((unit, oam))) = self.oam_record(&def) {
            self.members(unit, oam, &[]).hash(&mut state);
        }
        state.finish()
    }

    /// The name and value of each member of `record` that is not zero.
    fn members<'a>(
        &'a self,
        unit: usize,
        record: &Value,
        skipped: &[&str],
    ) -> BTreeSet<(&'a str, String)> {
        let member = |(name, value): &(_, Value)| {
            let name = self.unit(unit).member_name(*name).filter(|name| !skipped.contains(name))?;
            let value = match &value.data {
                Data::Integer { stored: 0, .. } => return None,
                Data::Integer { stored, .. } => stored.to_string(),
                Data::Address(to) => format!("{}+{}", self.name_of(unit, &to.target), to.offset),
                _ => bare_text(self.unit(unit).quote(value.span)),
            };
            Some((name, value))
        };
        record.members().iter().filter_map(member).collect()
    }

    /// The text of an item, from where it is named to the `;` that ends its definition.
    fn definition(&self, item: &Item) -> String {
        let span: Span = match item.origin {
            Origin::Array(index) => self.unit(item.unit).objects()[index].span,
            Origin::SpriteDef(index) => self.catalog(item.unit).sprite_defs[index].span,
            Origin::Species(index, _) => self.catalog(item.unit).species[index].span,
        };
        let quoted = self.unit(item.unit).quote(span);
        if quoted.contains(['{', '(']) {
            return bare_text(quoted);
        }
        let (Ok(file), Some(line)) = (self.files.text(&item.location.file), item.location.line())
        else {
            return String::new();
        };
        let lines = file.as_str().split_inclusive('\n');
        let start: usize = lines.take(line.saturating_sub(1) as usize).map(str::len).sum();
        let rest = &file.as_str()[start..];
        let words = code_of(&rest[rest.find(quoted).unwrap_or(0)..]);
        words.take_while(|&character| character != ';').collect()
    }
}

fn hash(content: impl Hash) -> u64 {
    let mut state = DefaultHasher::new();
    content.hash(&mut state);
    state.finish()
}

/// A template's callback can show any of its art. An array shows only the images that it names.
fn pictures_digest(item: &Item, art: &Art, images: &BTreeSet<u16>) -> u64 {
    let shown = |&image: &u16| {
        art.tiles(image).map(|tiles| &tiles[..tiles.len().min(art.oam.image_bytes())])
    };
    match (item.origin, &art.frames) {
        (Origin::Array(_), _) | (_, Frames::Card) => {
            hash(images.iter().map(shown).collect::<Vec<_>>())
        }
        (_, Frames::Strip { tiles, stride }) => hash((tiles, stride)),
        (_, Frames::List(all)) => hash(all),
    }
}

/// Each animation of a table with whatever play can run on into past its end, or why it is unreadable.
/// `chains` tells a FRAME after which the next command is read as a FRAME too.
fn reachable<'a, C: Command>(
    table: &'a Table,
    animations: &'a [Vec<C>],
    chains: impl Fn(C) -> bool,
) -> Vec<Result<&'a [C], &'a str>> {
    let extent = |own: usize, commands: &[C]| {
        let (mut extent, mut index) = (own, 0);
        while let Some(&command) = commands.get(index).filter(|_| index < extent) {
            index += 1;
            let needed = match command.op() {
                Op::Frame if chains(command) => index + 2,
                // A JUMP's target is read as a FRAME whatever it is, so play goes on after it.
                Op::Jump(target) => usize::from(target) + 2,
                Op::End => index,
                Op::Frame | Op::Loop(_) => index + 1,
            };
            extent = extent.max(needed);
        }
        extent.min(commands.len())
    };
    let entry = |(entry, commands): (&'a Result<super::Animation, _>, &'a Vec<C>)| match entry {
        Ok(animation) => Ok(&commands[..extent(animation.len, commands)]),
        Err(vblank_core::Diagnostic { message, .. }) => Err(message.as_str()),
    };
    table.iter().zip(animations).map(entry).collect()
}

/// C source without its comments and spaces.
pub(crate) fn bare_text(source: &str) -> String {
    code_of(source).collect()
}

fn code_of(mut source: &str) -> impl Iterator<Item = char> {
    let characters = std::iter::from_fn(move || {
        while let Some(end) = [("//", "\n"), ("/*", "*/")]
            .into_iter()
            .find_map(|(start, end)| source.starts_with(start).then_some(end))
        {
            source = source[2..].split_once(end).map_or("", |(_, after)| after);
        }
        let character = source.chars().next()?;
        source = &source[character.len_utf8()..];
        Some(character)
    });
    characters.filter(|character| !character.is_whitespace())
}
