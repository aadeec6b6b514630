//! A checkout as a source.

use vblank_core::Diagnostic;
use vblank_gba::Checkout;
use vblank_system::{Clip, Entry, Fingerprint, OpenRequest, Result, Setup, Source, WithNotes};

use super::setup::SourceKeys;
use super::sprite::Sprites;

struct PokemonSource {
    sprites: Sprites,
}

pub(super) fn open(request: &OpenRequest) -> Result<Box<dyn Source>> {
    let keys: SourceKeys = request.setup.parse()?;
    let files = request.files.clone();
    let checkout = match request.previous_as::<PokemonSource>() {
        Some(previous) => previous.sprites.checkout().reopen(files)?,
        None => Checkout::open(files, request.path, &keys.define)?,
    };
    Ok(Box::new(PokemonSource { sprites: Sprites::new(checkout) }))
}

impl Source for PokemonSource {
    fn names(&self) -> Result<WithNotes<Vec<String>>> {
        Ok(self.sprites.names())
    }

    fn entries(&self) -> Result<WithNotes<Vec<Entry>>> {
        Ok(self.sprites.entries())
    }

    fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        self.sprites.clip(self.sprites.choose(name)?, setup)
    }

    fn check(&self) -> Vec<Diagnostic> {
        self.sprites.checkout().check()
    }

    fn fingerprint(&self, name: &str) -> Result<Fingerprint> {
        Ok(self.sprites.fingerprint(&self.sprites.choose(Some(name))?))
    }
}
