//! Written files, read back.

use std::io::Cursor;
use std::path::Path;

use vblank_core::*;
use vblank_render::{Canvas, EncodeError, Encoder, Format};

const SIZE: Size = Size::new(6, 4);

/// Frame `n` has a dot of its own colour, which moves.
fn frame(n: u32) -> Canvas {
    let mut canvas = Canvas::new(SIZE, Rgba::BLACK);
    canvas.paste(
        &Canvas::new(Size::new(1, 1), Rgba::rgb(n as u8, 200, 0)),
        Point::new(n as i32 % 6, n as i32 % 4),
    );
    canvas
}

fn written(format: Format, zoom: u32, frames: &[Canvas]) -> Vec<u8> {
    let mut encoder =
        Encoder::new(frames[0].size(), frames.len() as u32, FrameRate::per_second(60));
    encoder.zoom = Some(zoom);
    let mut file = Vec::new();
    encoder.write(format, frames.iter().cloned(), &mut file).unwrap();
    file
}

fn lay(screen: &mut Canvas, rgba: &[u8], area: Rect) {
    for (index, &[r, g, b, a]) in (0..).zip(rgba.as_chunks().0).take(area.size().area()) {
        let offset = Point::new(index % area.width as i32, index / area.width as i32);
        screen.paste(&Canvas::new(Size::new(1, 1), Rgba::new(r, g, b, a)), area.corner() + offset);
    }
}

/// Each picture that a viewer shows, with its delay in hundredths.
fn played(gif: &[u8]) -> Vec<(Canvas, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(gif).unwrap();
    let mut screen =
        Canvas::new(Size::new(decoder.width().into(), decoder.height().into()), Rgba::TRANSPARENT);
    let show = |frame: gif::Frame| {
        let area =
            Rect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into());
        lay(&mut screen, &frame.buffer, area);
        (screen.clone(), frame.delay)
    };
    decoder.into_iter().map(Result::unwrap).map(show).collect()
}

#[test]
fn a_second_of_gif_lasts_a_second_in_delays_that_browsers_keep() {
    let frames: Vec<Canvas> = (0..60).map(frame).collect();
    let shown = played(&written(Format::Gif, 1, &frames));
    assert_eq!(shown.iter().map(|(_, delay)| delay).sum::<u16>(), 100);
    assert_eq!(shown.len(), 50);
    assert!(shown.iter().all(|(picture, delay)| *delay >= 2 && frames.contains(picture)));
    assert_eq!((&shown[0].0, &shown[49].0), (&frames[0], &frames[59]));
}

#[test]
fn a_short_loop_keeps_its_speed_within_one_part_in_a_hundred() {
    for count in 2..=40 {
        let frames: Vec<Canvas> = (0..count).map(frame).collect();
        let shown = played(&written(Format::Gif, 1, &frames));
        let number = |picture| frames.iter().position(|frame| frame == picture).unwrap();
        let numbers: Vec<usize> = shown.iter().map(|(picture, _)| number(picture)).collect();
        let loops = 1 + numbers.array_windows().filter(|[before, after]| after <= before).count();
        let hundredths: u16 = shown.iter().map(|(_, delay)| delay).sum();
        let speed = f64::from(count) * loops as f64 / 60.0 / (f64::from(hundredths) / 100.0);
        assert!((speed - 1.0).abs() < 0.0102, "{count} frames play at {speed} times their speed");
        assert!(shown.iter().all(|(_, delay)| *delay >= 2));
    }
}

#[test]
fn a_held_picture_is_one_gif_frame() {
    let frames = [vec![frame(1); 30], vec![frame(2); 6]].concat();
    assert_eq!(played(&written(Format::Gif, 1, &frames)), [(frame(1), 50), (frame(2), 10)]);
}

#[test]
fn a_gif_of_too_many_colours_comes_close() {
    let mut ramp = Canvas::new(Size::new(32, 32), Rgba::BLACK);
    let colors: Vec<u8> =
        (0..1024_u32).flat_map(|n| [(n % 32 * 8) as u8, (n / 32 * 8) as u8, 0, 255]).collect();
    lay(&mut ramp, &colors, Rect::new(0, 0, 32, 32));
    let shown = played(&written(Format::Gif, 1, std::slice::from_ref(&ramp))).remove(0).0;
    let error =
        |(a, b): (&Rgba, &Rgba)| u32::from(a.r.abs_diff(b.r)) + u32::from(a.g.abs_diff(b.g));
    assert!(shown.pixels().iter().zip(ramp.pixels()).map(error).sum::<u32>() / 1024 <= 9);
}

#[test]
fn a_gif_holds_detailed_frames_exactly() {
    let size = Size::new(150, 100);
    let mut random = std::iter::successors(Some(1_u32), |n| {
        Some(n.wrapping_mul(1_664_525).wrapping_add(1_013_904_223))
    });
    let mut screen = Canvas::new(size, Rgba::BLACK);
    // The first two fill the table of codes several times over, and the last is mostly clear.
    let frames = [(254, 15_000), (3, 15_000), (20, 9)].map(|(colors, dots)| {
        for n in random.by_ref().take(dots) {
            let dot = Canvas::new(Size::new(1, 1), Rgba::rgb(((n >> 20) % colors) as u8, 1, 2));
            screen.paste(&dot, Point::new((n >> 4) as i32 % 150, (n >> 12) as i32 % 100));
        }
        screen.clone()
    });
    let mut gif = Vec::new();
    let mut encoder = Encoder::new(size, 3, FrameRate::per_second(10));
    encoder.zoom = Some(1);
    encoder.write(Format::Gif, frames.clone(), &mut gif).unwrap();
    assert!(played(&gif).into_iter().map(|(picture, _)| picture).eq(frames));
}

#[test]
fn a_large_apng_leaves_clear_what_has_not_changed() {
    let first = Canvas::new(Size::new(300, 220), Rgba::BLACK);
    let (mut second, dot) = (first.clone(), Canvas::new(Size::new(1, 1), Rgba::WHITE));
    [(7, 3), (9, 3), (8, 4)].into_iter().for_each(|(x, y)| second.paste(&dot, Point::new(x, y)));
    let file = written(Format::Apng, 1, &[first, second]);
    assert!(Format::Apng.is_written_by_us(&file));
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut rgba).unwrap();
    reader.next_frame(&mut rgba).unwrap();
    let part = reader.info().frame_control.unwrap();
    assert_eq!([part.x_offset, part.y_offset, part.width, part.height], [7, 3, 3, 2]);
    assert_eq!(part.blend_op, png::BlendOp::Over);
    assert_eq!(rgba.as_chunks().0[..6], [255, 0, 255, 0, 255, 0].map(|level| [level; 4]));
}

#[test]
fn an_apng_holds_every_frame_exactly() {
    let frames = [frame(1), frame(1), frame(8), frame(3)];
    let mut reader =
        png::Decoder::new(Cursor::new(written(Format::Apng, 2, &frames))).read_info().unwrap();
    let mut screen = Canvas::new(Size::new(12, 8), Rgba::TRANSPARENT);
    for expected in &frames {
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut rgba).unwrap();
        let part = reader.info().frame_control.unwrap();
        assert_eq!((part.delay_num, part.delay_den), (1, 60));
        lay(
            &mut screen,
            &rgba,
            Rect::new(part.x_offset as i32, part.y_offset as i32, part.width, part.height),
        );
        for (x, y) in (0..96).map(|index| (index % 12, index / 12)) {
            assert_eq!(screen.color(Point::new(x, y)), expected.color(Point::new(x / 2, y / 2)));
        }
    }
}

#[test]
fn a_contact_sheet_shows_a_held_picture_once() {
    let sheet = written(Format::ContactSheet, 1, &[frame(1), frame(1), frame(2), frame(1)]);
    let sheet = vblank_files::Files::default()
        .with("sheet.png", sheet)
        .png(Path::new("sheet.png"))
        .unwrap()
        .image;
    let Pixels::Rgba(pixels) = sheet.pixels() else { panic!("a sheet has no palette") };
    let dots = |n| pixels.iter().filter(|&&pixel| pixel == Rgba::rgb(n, 200, 0)).count();
    assert_eq!((dots(1), dots(2)), (2, 1));
}

#[test]
fn too_large_a_zoom_is_refused_with_the_limit() {
    let mut encoder = Encoder::new(SIZE, 1, FrameRate::GBA);
    encoder.zoom = Some(u32::MAX);
    let error = encoder.write(Format::Gif, [frame(0)], Vec::new()).unwrap_err();
    assert!(matches!(error, EncodeError::Size { .. }) && error.to_string().contains("8192"));
}
