//! The calls that make matrices from scales and angles.

use vblank_core::{Angle, Matrix};

use crate::bus::Bus;
use crate::memory::Memory;

/// `ObjAffineSet`. The terms of each matrix are written `stride` bytes apart.
pub(super) fn objects<M: Memory>(
    bus: &mut Bus,
    memory: &mut M,
    source: u32,
    mut destination: u32,
    count: u32,
    stride: u32,
) -> Result<(), M::Error> {
    for index in 0..count.cast_signed().max(0).cast_unsigned() {
        let [x_scale, y_scale, angle] =
            halves(bus, memory, source.wrapping_add(index.wrapping_mul(8)))?;
        for term in matrix(x_scale, y_scale, angle).to_array() {
            bus.write(memory, destination, &term.to_le_bytes())?;
            destination = destination.wrapping_add(stride);
        }
    }
    Ok(())
}

/// `BgAffineSet`: a matrix, and the origin that puts a point of the map at a point of the screen.
pub(super) fn backgrounds<M: Memory>(
    bus: &mut Bus,
    memory: &mut M,
    source: u32,
    destination: u32,
    count: u32,
) -> Result<(), M::Error> {
    for index in 0..count.cast_signed().max(0).cast_unsigned() {
        let [u_low, u_high, v_low, v_high, x, y, x_scale, y_scale, angle] =
            halves(bus, memory, source.wrapping_add(index.wrapping_mul(20)))?;
        let matrix = matrix(x_scale, y_scale, angle);
        let origin = |low: i16, high: i16, per_x: i16, per_y: i16| {
            (i32::from(high) << 16 | i32::from(low as u16))
                .wrapping_sub(i32::from(per_x) * i32::from(x))
                .wrapping_sub(i32::from(per_y) * i32::from(y))
        };
        let mut bytes = matrix.to_array().map(i16::to_le_bytes).concat();
        bytes.extend(origin(u_low, u_high, matrix.pa, matrix.pb).to_le_bytes());
        bytes.extend(origin(v_low, v_high, matrix.pc, matrix.pd).to_le_bytes());
        bus.write(memory, destination.wrapping_add(index.wrapping_mul(16)), &bytes)?;
    }
    Ok(())
}

/// The BIOS uses only the top 8 bits of the angle.
fn matrix(x_scale: i16, y_scale: i16, angle: i16) -> Matrix {
    Matrix::from_bios(x_scale, y_scale, Angle((angle >> 8) as u8))
}

fn halves<const N: usize, M: Memory>(
    bus: &Bus,
    memory: &mut M,
    address: u32,
) -> Result<[i16; N], M::Error> {
    // A matrix takes about as long as a copy of this many bytes.
    memory.charge(256)?;
    let mut bytes = [[0; 2]; N];
    bus.read(memory, address, bytes.as_flattened_mut())?;
    Ok(bytes.map(i16::from_le_bytes))
}
