//! A stage's sprites, as children of its entity.

use std::f32::consts::TAU;

use bevy::{camera::visibility::RenderLayers, prelude::*, sprite::Anchor};
use vblank_stage::{ActorId, Point, Rgba, Stage};

use crate::{
    asset::{Sheet, StageScript},
    player::{RunningStage, StagePlayer},
};

/// A child that draws part of a stage. Each frame hands the parts out anew, from back to front, with z from 0 to 1.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageSprite {
    /// Whose it is at present. A backdrop is nobody's.
    pub actor: Option<ActorId>,
}

type Part = (StageSprite, Sprite, Anchor, Transform);

#[allow(clippy::type_complexity)]
pub(crate) fn draw(
    mut commands: Commands,
    scripts: Res<Assets<StageScript>>,
    stages: Query<(
        Entity,
        &StagePlayer,
        Ref<RunningStage>,
        Option<&Children>,
        Option<Ref<RenderLayers>>,
    )>,
    sprites: Query<(), With<StageSprite>>,
) {
    for (entity, player, stage, children, layers) in &stages {
        let has_changed = stage.is_changed() || layers.as_ref().is_some_and(Ref::is_changed);
        let Some(script) = scripts.get(&player.0).filter(|_| has_changed) else { continue };
        let parts: Vec<Part> = parts(&stage, &script.sheets).collect();
        let step = 1.0 / parts.len() as f32;
        let mut old = children.into_iter().flatten().filter(|&&child| sprites.contains(child));
        for (place, (owner, sprite, anchor, mut transform)) in parts.into_iter().enumerate() {
            transform.translation.z = place as f32 * step;
            let part =
                (owner, sprite, anchor, transform, layers.as_deref().cloned().unwrap_or_default());
            match old.next() {
                Some(&child) => commands.entity(child).insert(part),
                None => commands.spawn(part).insert(ChildOf(entity)),
            };
        }
        old.for_each(|&child| commands.entity(child).despawn());
    }
}

pub(crate) fn despawn(
    stopped: On<Remove, RunningStage>,
    mut commands: Commands,
    children: Query<&Children>,
    sprites: Query<(), With<StageSprite>>,
) {
    for &child in
        children.get(stopped.entity).into_iter().flatten().filter(|&&child| sprites.contains(child))
    {
        commands.entity(child).try_despawn();
    }
}

/// The scene's colour, and then each sprite with its flash.
fn parts<'a>(stage: &'a Stage, sheets: &'a [Sheet]) -> impl Iterator<Item = Part> + 'a {
    let (size, color) = (stage.program().size(), stage.program().color());
    let brightness = stage.global("brightness").map_or(15, |level| level.clamp(0, 15));
    let dim = move |color: Rgba| color.map(|channel| (i32::from(channel) * brightness / 15) as u8);
    let screen = vec2(size.width as f32, size.height as f32);
    let fill = (color.a > 0).then(|| {
        (
            StageSprite::default(),
            Sprite::from_color(to_color(dim(color)), screen),
            Anchor::CENTER,
            Transform::IDENTITY,
        )
    });
    let sprites = stage.sprites().filter_map(|sprite| Some((sprite, sheets.get(sprite.image)?)));
    fill.into_iter().chain(sprites.flat_map(move |(sprite, sheet)| {
        let picture =
            part(sprite, screen, &sheet.picture, dim(sprite.tint).with_alpha(sprite.opacity));
        let flash = dim(sprite.flash_color).with_alpha(sprite.flash.min(sprite.opacity));
        [picture]
            .into_iter()
            .chain((flash.a > 0).then(|| part(sprite, screen, &sheet.silhouette, flash)))
    }))
}

fn part(sprite: vblank_stage::Sprite, screen: Vec2, image: &Handle<Image>, color: Rgba) -> Part {
    const Y_UP: Vec2 = vec2(1.0, -1.0);
    let (region, pose) = (sprite.region, sprite.pose.unwrap_or_default());
    let (corner, size) = (to_vec(region.corner()), vec2(region.width as f32, region.height as f32));
    let picture = Sprite {
        image: image.clone(),
        color: to_color(color),
        flip_x: sprite.flip.horizontal,
        flip_y: sprite.flip.vertical,
        rect: Some(Rect::from_corners(corner, corner + size)),
        ..default()
    };
    let transform = Transform {
        translation: ((to_vec(sprite.position + sprite.pivot) - screen / 2.0) * Y_UP).extend(0.0),
        rotation: Quat::from_rotation_z(f32::from(pose.angle.0) / 256.0 * TAU),
        scale: (vec2(pose.x_scale.0.into(), pose.y_scale.0.into()) / 256.0).extend(1.0),
    };
    let anchor = Anchor((to_vec(sprite.pivot) / size.max(Vec2::ONE) - 0.5) * Y_UP);
    (StageSprite { actor: sprite.actor }, picture, anchor, transform)
}

fn to_vec(point: Point) -> Vec2 {
    vec2(point.x as f32, point.y as f32)
}

fn to_color(color: Rgba) -> Color {
    Color::srgba_u8(color.r, color.g, color.b, color.a)
}
