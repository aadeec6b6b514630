//! Writing the models, walkmesh and gateways.

use super::{Lines, commented};
use crate::text::{mesh, notation};
use crate::{Field, Gateway, Model, Platform, Vec3};

pub(super) fn room(field: &Field) -> [Lines; 4] {
    let platform = if field.platform == Platform::Pc { "pc" } else { "psx" };
    let heading = vec![
        "; The rest lets this text play by itself. `vblank asm` leaves it out, unless given --room.".to_owned(),
        format!("platform {platform}"),
        format!("up {}", field.control.0),
    ];
    [
        heading,
        field.models.iter().map(model).collect(),
        field.gateways.iter().map(gateway).collect(),
        triangles(field),
    ]
}

fn points(points: &[Vec3]) -> String {
    points
        .iter()
        .map(|point| format!("{},{},{}", point.x, point.y, point.z))
        .collect::<Vec<_>>()
        .join(", ")
}

fn model(model: &Model) -> String {
    let name: Vec<u8> = model.name.chars().map(|letter| letter as u8).collect();
    format!(
        "model {}{}",
        notation::spell_name(&name),
        if model.always_loaded { "" } else { " optional" }
    )
}

fn gateway(&Gateway { ends, destination: to }: &Gateway) -> String {
    format!(
        "gateway {} to {}, {}, {}, {}, {}",
        points(&[ends.a, ends.b]),
        to.field,
        to.x,
        to.y,
        to.triangle,
        to.facing.0
    )
}

fn triangles(field: &Field) -> Lines {
    let triangles = &field.walkmesh.triangles;
    let lines = triangles.iter().zip(mesh::neighbours(triangles)).enumerate().map(
        |(index, (triangle, implied))| {
            let mut line = format!("triangle {}", points(&triangle.corners));
            if triangle.neighbours != implied
                || mesh::wound(triangle.corners).corners != triangle.corners
            {
                let neighbours = triangle
                    .neighbours
                    .map(|index| index.map_or("wall".to_owned(), |index| index.to_string()));
                line.extend([" neighbours ", &neighbours.join(", ")]);
            }
            commented(line, &index.to_string())
        },
    );
    lines.collect()
}
