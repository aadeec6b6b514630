//! Any file that is in an output's place is told to be one of our pictures, or not.
#![no_main]

use vblank_render::Format;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for format in [Format::Gif, Format::Apng, Format::ContactSheet] {
        format.is_written_by_us(file);
    }
    vblank_render::first_frame_of_our_gif(file);
});
