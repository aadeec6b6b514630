//! Scenes to pixels, and pixels to files.
//!
//! ```
//! use vblank_core::{Figure, Layer, Point, Rect, Rgba, Scene, Size};
//!
//! let mut scene = Scene::new(Size::new(8, 8));
//! scene.layers.push(Layer::shapes(vec![Figure::Block(Rect::new(2, 2, 4, 4)).colored(Rgba::WHITE)]));
//! let canvas = vblank_render::draw(&scene);
//! assert_eq!(canvas.color(Point::new(2, 2)), Rgba::WHITE);
//! assert_eq!(canvas.drawn_area(), Rect::new(2, 2, 4, 4));
//! ```

mod canvas;
mod effects;
mod encode;
mod sampler;
mod scene;
mod shapes;
mod sprites;

pub use canvas::Canvas;
pub use encode::{EncodeError, Encoder, Format, first_frame_of_our_gif, write_png};
pub use scene::{draw, draw_marks};
