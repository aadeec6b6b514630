//! The functions that cannot run as C: the BIOS, the sound driver, assembly and debug output.

use std::path::Path;

use vblank_agb::{Bios, Console};
use vblank_cvm::{Declaration, Fault, Memory, Width};

use super::interface::address_of;

/// The sound driver, and what would need a loaded map or the cartridge's clock.
const DOING_NOTHING: &[&str] = &[
    "IsPokemonCryPlaying",
    "SetPokemonCryChorus",
    "SetPokemonCryLength",
    "SetPokemonCryPanpot",
    "SetPokemonCryPitch",
    "SetPokemonCryPriority",
    "SetPokemonCryProgress",
    "SetPokemonCryRelease",
    "SetPokemonCryStereo",
    "SetPokemonCryTone",
    "SetPokemonCryVolume",
    "m4aMPlayAllContinue",
    "m4aMPlayAllStop",
    "m4aMPlayContinue",
    "m4aMPlayFadeIn",
    "m4aMPlayFadeOut",
    "m4aMPlayFadeOutTemporarily",
    "m4aMPlayImmInit",
    "m4aMPlayLFOSpeedSet",
    "m4aMPlayModDepthSet",
    "m4aMPlayPanpotControl",
    "m4aMPlayPitchControl",
    "m4aMPlayStop",
    "m4aMPlayTempoControl",
    "m4aMPlayVolumeControl",
    "m4aSongNumContinue",
    "m4aSongNumStartOrChange",
    "m4aSongNumStartOrContinue",
    "m4aSongNumStop",
    "m4aSoundMain",
    "m4aSoundMode",
    "m4aSoundVSync",
    "m4aSoundVSyncOff",
    "m4aSoundVSyncOn",
    "GetCurrentMapBattleScene",
    "GetCurrentRegionMapSectionId",
    "RtcCalcLocalTime",
];
const OTHERS: &[(&str, Native)] = &[
    ("m4aSongNumStart", Native::StartSound),
    ("FastLZ77UnCompWram", Native::Bios(Bios::Lz77Wram)),
    ("FastUnsafeCopy32", Native::CopyBlocks),
    ("AssertfCrashScreen", Native::FormattedAssertion),
    ("MgbaAssert", Native::Assertion),
    ("AGBAssert", Native::Assertion),
    ("NoCashGBAAssert", Native::Assertion),
    ("MgbaPrintf", Native::Print { format: 1 }),
    ("AGBPrintf", Native::Print { format: 0 }),
    ("NoCashGBAPrintf", Native::Print { format: 0 }),
    ("Scene_Declares", Native::Declares),
    ("Scene_Constant", Native::Constant),
    ("Scene_ParameterCount", Native::ParameterCount),
    ("Scene_Address", Native::Address),
];
/// Bytes of a C string that are read.
const MAX_STRING: u32 = 1024;
/// Bytes of one copy. No memory of the console is larger.
const MAX_COPY: u32 = 0x4_0000;

#[derive(Clone, Copy)]
pub(super) enum Native {
    Bios(Bios),
    Nothing,
    StartSound,
    CopyBlocks,
    Random32,
    Assertion,
    FormattedAssertion,
    /// Its format string is the argument of this index.
    Print {
        format: usize,
    },
    Declares,
    Constant,
    ParameterCount,
    Address,
}

/// What the game tells the world outside its picture.
#[derive(Clone, Debug)]
pub(crate) enum Output {
    /// The number of a sound effect that starts.
    Sound(u16),
    /// A line of debug text.
    Print(String),
    /// What a failed assertion says.
    Assertion(String),
}

/// Every native function. `Random32` is one only where the checkout has it in assembly.
pub(super) fn all(replaces_random32: bool) -> Vec<(&'static str, Native)> {
    let bios = Bios::ALL.iter().map(|&call| (call.name(), Native::Bios(call)));
    let nothing = DOING_NOTHING.iter().map(|&name| (name, Native::Nothing));
    let random = replaces_random32.then_some(("Random32", Native::Random32));
    bios.chain(nothing).chain(OTHERS.iter().copied()).chain(random).collect()
}

/// The machine's RAM and ROM, as the console reaches them by DMA and in BIOS calls.
pub(super) struct WorkMemory<'a, 'b>(pub &'a mut Memory<'b>);

impl vblank_agb::Memory for WorkMemory<'_, '_> {
    type Error = Fault;

    fn read(&mut self, address: u32, into: &mut [u8]) -> Result<(), Fault> {
        self.0.read_bytes(address, into)
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Fault> {
        self.0.write_bytes(address, bytes)
    }

    fn charge(&mut self, bytes: usize) -> Result<(), Fault> {
        self.0.charge(bytes);
        Ok(())
    }
}

/// What a native function can reach.
pub(super) struct Call<'a, 'b> {
    pub memory: &'a mut Memory<'b>,
    pub console: &'a mut Console,
    pub scene_file: &'a Path,
    pub arguments: &'a [u32],
}

impl Call<'_, '_> {
    /// Gives the function's result, and anything that it puts out.
    pub(super) fn run(mut self, native: Native) -> Result<(u32, Option<Output>), Fault> {
        let output = match native {
            Native::StartSound => Output::Sound(self.argument(0) as u16),
            Native::Assertion => Output::Assertion(self.string(self.argument(2))?),
            Native::FormattedAssertion => {
                // The text begins with the file and line, which the backtrace gives better.
                let text = self.formatted(1)?;
                Output::Assertion(text.split_once(": ").map_or(&*text, |(_, own)| own).to_owned())
            }
            Native::Print { format } => Output::Print(self.formatted(format)?),
            _ => return Ok((self.result(native)?, None)),
        };
        Ok((0, Some(output)))
    }

    fn result(&mut self, native: Native) -> Result<u32, Fault> {
        let file = self.scene_file;
        Ok(match native {
            Native::Bios(call) => {
                self.console.bios(&mut WorkMemory(self.memory), call, self.arguments)?
            }
            Native::CopyBlocks => self.copy_blocks()?,
            Native::Random32 => self.random32()?,
            Native::Declares | Native::Constant | Native::ParameterCount | Native::Address => {
                let name = self.string(self.argument(0))?;
                let program = self.memory.program();
                match native {
                    Native::Declares => program.declaration(file, &name).is_some().into(),
                    Native::Constant => program.constant(file, &name).unwrap_or(-1) as u32,
                    Native::ParameterCount => match program.declaration(file, &name) {
                        Some(Declaration::Function { parameters }) => parameters as u32,
                        _ => u32::MAX,
                    },
                    _ => address_of(program, &name).unwrap_or(0),
                }
            }
            _ => 0,
        })
    }

    fn argument(&self, index: usize) -> u32 {
        self.arguments.get(index).copied().unwrap_or(0)
    }

    /// `FastUnsafeCopy32` moves whole blocks of 32 bytes.
    fn copy_blocks(&mut self) -> Result<u32, Fault> {
        let [to, from, size] = [0, 1, 2].map(|index| self.argument(index));
        let mut bytes = vec![0; size.clamp(1, MAX_COPY).next_multiple_of(32) as usize];
        self.console.read_bytes(&mut WorkMemory(self.memory), from, &mut bytes)?;
        self.console.write_bytes(&mut WorkMemory(self.memory), to, &bytes)?;
        Ok(0)
    }

    /// One step of SFC32 on the four words of `gRngValue`.
    fn random32(&mut self) -> Result<u32, Fault> {
        let Some(state) = self.memory.program().address_of("gRngValue") else { return Ok(0) };
        let mut bytes = [[0; 4]; 4];
        self.memory.read_bytes(state, bytes.as_flattened_mut())?;
        let [a, b, c, counter] = bytes.map(u32::from_le_bytes);
        let result = a.wrapping_add(b).wrapping_add(counter);
        let next = [
            b ^ b >> 9,
            c.wrapping_mul(9),
            result.wrapping_add(c.rotate_left(21)),
            counter.wrapping_add(1),
        ];
        self.memory.write_bytes(state, next.map(u32::to_le_bytes).as_flattened())?;
        Ok(result)
    }

    fn string(&mut self, address: u32) -> Result<String, Fault> {
        let mut bytes = Vec::new();
        for offset in 0..MAX_STRING {
            match self.memory.read(address.wrapping_add(offset), Width::Byte)? {
                0 => break,
                byte => bytes.push(byte as u8),
            }
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The text of a `printf`, whose format is the argument of this index. Widths are ignored.
    fn formatted(&mut self, index: usize) -> Result<String, Fault> {
        let (format, mut next) = (self.string(self.argument(index))?, self.argument(index + 1));
        let (mut text, mut characters) = (String::new(), format.chars());
        while let Some(character) = characters.next() {
            let is_conversion = |it: &char| *it == '%' || it.is_alphabetic() && !"hl".contains(*it);
            let conversion = if character == '%' { characters.find(is_conversion) } else { None };
            let Some(conversion) = conversion.filter(|&conversion| conversion != '%') else {
                text.push(character);
                continue;
            };
            let value = self.memory.read(next, Width::Word)?;
            next = next.wrapping_add(4);
            text += &match conversion {
                's' => self.string(value)?,
                'c' => char::from(value as u8).to_string(),
                'd' | 'i' => (value as i32).to_string(),
                'u' => value.to_string(),
                _ => format!("{value:x}"),
            };
        }
        Ok(text)
    }
}
