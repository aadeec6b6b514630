//! A script as an asset.

use bevy::{
    asset::{
        AssetLoader, AssetPath, LoadContext, ReadAssetBytesError, RenderAssetUsages,
        io::{AssetReaderError, Reader},
    },
    image::ImageSampler,
    prelude::*,
};
use vblank_stage::{Loader, Program, Rgba};
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

/// A compiled `.stage` script, with a texture for each of its sheets.
#[derive(Asset, TypePath, Debug)]
pub struct StageScript {
    program: Program,
    pub(crate) sheets: Vec<Sheet>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub picture: Handle<Image>,
    /// The same in white. Drawn over the picture, it stands in for a shader that adds `flash`.
    pub silhouette: Handle<Image>,
}

impl StageScript {
    /// The program, which lists its sounds and gives handles.
    pub fn program(&self) -> &Program {
        &self.program
    }
}

/// Loads `.stage` files. With Bevy's `file_watcher`, a save of any file that a script names loads it again.
#[derive(Default, TypePath)]
pub struct StageScriptLoader;

impl AssetLoader for StageScriptLoader {
    type Asset = StageScript;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<StageScript> {
        let script = context.path().clone();
        let mut text = Vec::new();
        reader.read_to_end(&mut text).await?;
        let mut loader = Loader::new(script.path());
        loader.supply(&script.path().to_string_lossy(), text);
        while let Some(names) = loader.wanted() {
            for name in names {
                let path = AssetPath::from_path(name.as_ref()).with_source(script.source().clone());
                // Bevy keeps to the asset folder for assets, but not for their bytes.
                if path.is_unapproved() && !script.is_unapproved() {
                    return Err(format!("`{name}` lies outside the asset folder").into());
                }
                match context.read_asset_bytes(path).await {
                    // The script's own error then tells which line names it.
                    Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => {}
                    bytes => loader.supply(&name, bytes?),
                }
            }
        }
        let program = loader.finish()?;
        program.problems().iter().for_each(|problem| warn!("{script}: {problem}"));
        let sheets = program.images().iter().enumerate().map(|(number, image)| Sheet {
            picture: context
                .add_labeled_asset(format!("Sheet{number}"), texture(image, |color| color)),
            silhouette: context.add_labeled_asset(
                format!("Silhouette{number}"),
                texture(image, |color| color.map(|_| 255)),
            ),
        });
        Ok(StageScript { sheets: sheets.collect(), program })
    }

    fn extensions(&self) -> &[&str] {
        &["stage"]
    }
}

fn texture(image: &vblank_stage::Image, paint: fn(Rgba) -> Rgba) -> Image {
    let size = image.size();
    let texture = Image::new(
        Extent3d { width: size.width, height: size.height, depth_or_array_layers: 1 },
        TextureDimension::D2,
        image.colors().flat_map(|color| paint(color).to_array()).collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    Image { sampler: ImageSampler::nearest(), ..texture }
}
