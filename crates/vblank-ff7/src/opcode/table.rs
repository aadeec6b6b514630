//! Every opcode: its code, name, fidelity, operands and help.
//!
//! `Kind@n` marks an operand that names a variable when bank nibble `n` is not zero.

use super::{Fidelity, Form, Kind, Opcode, Operand};

macro_rules! operands {
    ($($name:ident: $kind:ident $(@$nibble:literal)?),*) => {
        &[$(Operand { name: stringify!($name), kind: Kind::$kind, nibble: 0 $(+ $nibble)? }),*]
    };
}

macro_rules! opcodes {
    ($($code:literal $op:ident $mnemonic:literal $fidelity:ident [$($operands:tt)*] $help:literal)*) => {
        /// An opcode, for matching on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Op { $($op = $code),* }

        pub(super) static OPCODES: &[Opcode] = &[$(Opcode {
            op: Op::$op,
            mnemonic: $mnemonic,
            fidelity: Fidelity::$fidelity,
            operands: operands!($($operands)*),
            help: $help,
        }),*];
    };
}

macro_rules! forms {
    ($($code:literal $name:literal [$($operands:tt)*])*) => {
        &[$(Form { code: $code, name: $name, operands: operands!($($operands)*) }),*]
    };
}

opcodes! {
    0x00 Ret "RET" Measured [] "Ends the script. In init it marks where main begins."
    0x01 Req "REQ" Measured [entity: Entity, slot: Slot, priority: Priority] "Asks an entity to run a script, and goes on. Dropped if that priority is taken."
    0x02 Reqsw "REQSW" Measured [entity: Entity, slot: Slot, priority: Priority] "Asks an entity to run a script, and waits until the request is accepted."
    0x03 Reqew "REQEW" Measured [entity: Entity, slot: Slot, priority: Priority] "Asks an entity to run a script, and waits until it has ended."
    0x04 Preq "PREQ" Measured [party_slot: Byte, slot: Slot, priority: Priority] "REQ, addressed to a party member."
    0x05 Prqsw "PRQSW" Measured [party_slot: Byte, slot: Slot, priority: Priority] "REQSW, addressed to a party member."
    0x06 Prqew "PRQEW" Measured [party_slot: Byte, slot: Slot, priority: Priority] "REQEW, addressed to a party member."
    0x07 Retto "RETTO" Measured [slot: Slot, priority: Priority] "Abandons this script and runs another of the same entity."
    0x08 Join "JOIN" Simulated [frames: Byte] "Gathers the party into the leader."
    0x09 Split "SPLIT" Simulated [banks: Banks3, x1: Signed@1, y1: Signed@2, dir1: Byte@3, x2: Signed@4, y2: Signed@5, dir2: Byte@6, frames: Byte] "Sends the other two party members out from the leader."
    0x0A Sptye "SPTYE" Approximated [banks: Banks2, char0: Byte@1, char1: Byte@2, char2: Byte@3] "Sets the party from three values."
    0x0B Gtpye "GTPYE" Simulated [banks: Banks2, char0: ByteTarget@1, char1: ByteTarget@2, char2: ByteTarget@3] "Copies the party into three variables."
    0x0E Dskcg "DSKCG" Ignored [disc: Byte] "Asks for another disc."
    0x0F Special "SPECIAL" Ignored [form: Form] "One of eleven small commands, chosen by the first operand."
    0x10 Jmpf "JMPF" Measured [to: Forward] "Jumps forward."
    0x11 Jmpfl "JMPFL" Measured [to: FarForward] "Jumps far forward."
    0x12 Jmpb "JMPB" Measured [to: Back] "Jumps back, and ends the turn."
    0x13 Jmpbl "JMPBL" Measured [to: FarBack] "Jumps far back, and ends the turn."
    0x14 Ifub "IFUB" Measured [banks: Banks1, a: Byte@1, b: Byte@2, test: Compare, else: Forward] "Compares two bytes, and jumps if the test fails."
    0x15 Ifubl "IFUBL" Measured [banks: Banks1, a: Byte@1, b: Byte@2, test: Compare, else: FarForward] "IFUB with a long jump."
    0x16 Ifsw "IFSW" Measured [banks: Banks1, a: Signed@1, b: Signed@2, test: Compare, else: Forward] "Compares two signed words, and jumps if the test fails."
    0x17 Ifswl "IFSWL" Measured [banks: Banks1, a: Signed@1, b: Signed@2, test: Compare, else: FarForward] "IFSW with a long jump."
    0x18 Ifuw "IFUW" Measured [banks: Banks1, a: Word@1, b: Word@2, test: Compare, else: Forward] "Compares two unsigned words, and jumps if the test fails."
    0x19 Ifuwl "IFUWL" Measured [banks: Banks1, a: Word@1, b: Word@2, test: Compare, else: FarForward] "IFUW with a long jump."
    0x20 Minigame "MINIGAME" Approximated [field: Word, x: Signed, y: Signed, triangle: Word, dir: Byte, game: Byte] "Starts a minigame, which returns to the given field."
    0x21 Tutor "TUTOR" Ignored [block: Byte] "Plays a menu tutorial."
    0x22 Btmd2 "BTMD2" Ignored [flags: Long] "Sets the extended options of the next battle."
    0x23 Btrld "BTRLD" Ignored [banks: Banks1, dst: WordTarget@2] "Reads how the last battle ended."
    0x24 Wait "WAIT" Measured [frames: Word] "Waits that many frames. If interrupted, it starts again in full."
    0x25 Nfade "NFADE" Approximated [banks: Banks2, kind: Byte, r: Byte@1, g: Byte@2, b: Byte@3, speed: Word@4] "Tints or fades the screen."
    0x26 Blink "BLINK" Ignored [off: Byte] "Stops or restarts the model's blinking."
    0x27 Bgmovie "BGMOVIE" Ignored [on: Byte] "Plays movies as the field's background."
    0x28 Kawai "KAWAI" Ignored [size: Size, form: Form, data: Data] "Changes how the model is drawn: eyes, light, transparency."
    0x29 Kawiw "KAWIW" Ignored [] "Waits for a KAWAI effect."
    0x2A Pmova "PMOVA" Simulated [party_slot: Byte] "Walks up to a party member."
    0x2B Slip "SLIP" Measured [no_slide: Byte] "With 1, the player hardly slides along walls while near this entity's line."
    0x2C Bgpdh "BGPDH" Simulated [banks: Banks1, layer: Byte, depth: Signed@1] "Sets the depth of a background layer."
    0x2D Bgscr "BGSCR" Simulated [banks: Banks1, layer: Byte, x: Signed@1, y: Signed@2] "Scrolls a background layer."
    0x2E Wcls "WCLS" Simulated [window: Byte] "Closes a window."
    0x2F Wsizw "WSIZW" Simulated [window: Byte, x: Signed, y: Signed, w: Word, h: Word] "Closes a window, then places and sizes it."
    0x30 Ifkey "IFKEY" Measured [keys: Keys, else: Forward] "Jumps unless one of the keys is held."
    0x31 Ifkeyon "IFKEYON" Measured [keys: Keys, else: Forward] "Jumps unless one of the keys went down this frame."
    0x32 Ifkeyoff "IFKEYOFF" Measured [keys: Keys, else: Forward] "Jumps unless one of the keys came up this frame."
    0x33 Uc "UC" Measured [locked: Byte] "With 1, takes control from the player; with 0, gives it back."
    0x34 Pdira "PDIRA" Simulated [party_slot: Byte] "Faces a party member at once."
    0x35 Ptura "PTURA" Simulated [party_slot: Byte, frames: Byte, rotation: Byte] "Turns towards a party member."
    0x36 Wspcl "WSPCL" Ignored [window: Byte, kind: Byte, x: Byte, y: Byte] "Puts a clock or a number in a window."
    0x37 Wnumb "WNUMB" Ignored [banks: Banks1, window: Byte, low: Word@1, high: Word@2, digits: Byte] "Sets the number that a window shows."
    0x38 Sttim "STTIM" Ignored [banks: Banks2, hours: Byte@1, minutes: Byte@2, seconds: Byte@4] "Sets the countdown clock."
    0x39 GoldUp "GOLDu" Ignored [banks: Banks1, low: Word@1, high: Word@2] "Gives gil."
    0x3A GoldDown "GOLDd" Ignored [banks: Banks1, low: Word@1, high: Word@2] "Takes gil."
    0x3B Chgld "CHGLD" Ignored [banks: Banks1, low: WordTarget@1, high: WordTarget@2] "Reads the gil into two words."
    0x3C Hmpmax1 "HMPMAX1" Ignored [] "Refills the party's HP and MP."
    0x3D Hmpmax2 "HMPMAX2" Ignored [] "Refills the party's HP and MP."
    0x3E Mhmmx "MHMMX" Ignored [] "Refills everyone's HP and MP, and cures them."
    0x3F Hmpmax3 "HMPMAX3" Ignored [] "Refills the party's HP and MP."
    0x40 Message "MESSAGE" Simulated [window: Byte, text: Text] "Shows a text, and waits for OK."
    0x41 Mpara "MPARA" Ignored [banks: Banks1, window: Byte, index: Byte@1, value: Byte@2] "Sets a byte that a text can show."
    0x42 Mpra2 "MPRA2" Ignored [banks: Banks1, window: Byte, index: Byte@1, value: Word@2] "Sets a word that a text can show."
    0x43 Mpnam "MPNAM" Ignored [text: Text] "Names the place in the menu."
    0x45 MpUp "MPu" Ignored [banks: Banks1, party_slot: Byte, amount: Word@2] "Gives MP to a party member."
    0x47 MpDown "MPd" Ignored [banks: Banks1, party_slot: Byte, amount: Word@2] "Takes MP from a party member."
    0x48 Ask "ASK" Simulated [banks: Banks1, window: Byte, text: Text, first_row: Byte, last_row: Byte, answer: ByteTarget@2] "Shows a text with choices, and stores the row that was chosen."
    0x49 Menu "MENU" Ignored [banks: Banks1, menu: Byte, param: Byte@2] "Opens a menu, such as a shop."
    0x4A Menu2 "MENU2" Measured [locked: Byte] "With 1, forbids the main menu."
    0x4B Btltb "BTLTB" Ignored [table: Byte] "Chooses the table of random battles."
    0x4D HpUp "HPu" Ignored [banks: Banks1, party_slot: Byte, amount: Word@2] "Gives HP to a party member."
    0x4F HpDown "HPd" Ignored [banks: Banks1, party_slot: Byte, amount: Word@2] "Takes HP from a party member."
    0x50 Window "WINDOW" Simulated [window: Byte, x: Signed, y: Signed, w: Word, h: Word] "Places and sizes a window."
    0x51 Wmove "WMOVE" Simulated [window: Byte, dx: Signed, dy: Signed] "Shifts a window."
    0x52 Wmode "WMODE" Simulated [window: Byte, style: Byte, keep_open: Byte] "Sets a window's style, and whether OK closes it."
    0x53 Wrest "WREST" Simulated [window: Byte] "Gives a window its default place and style."
    0x54 Wclse "WCLSE" Simulated [window: Byte] "Closes a window that OK cannot close."
    0x55 Wrow "WROW" Simulated [window: Byte, rows: Byte] "Sets a window's height in rows."
    0x56 Gwcol "GWCOL" Ignored [banks: Banks2, corner: Byte@1, r: ByteTarget@2, g: ByteTarget@3, b: ByteTarget@4] "Reads the colour of a window corner."
    0x57 Swcol "SWCOL" Ignored [banks: Banks2, corner: Byte@1, r: Byte@2, g: Byte@3, b: Byte@4] "Sets the colour of a window corner."
    0x58 Stitm "STITM" Ignored [banks: Banks1, item: Word@1, count: Byte@2] "Gives items."
    0x59 Dlitm "DLITM" Ignored [banks: Banks1, item: Word@1, count: Byte@2] "Takes items."
    0x5A Ckitm "CKITM" Ignored [banks: Banks1, item: Word@1, count: ByteTarget@2] "Counts an item."
    0x5B Smtra "SMTRA" Ignored [banks: Banks2, materia: Byte@1, ap0: Byte@2, ap1: Byte@3, ap2: Byte@4] "Gives materia."
    0x5C Dmtra "DMTRA" Ignored [banks: Banks2, materia: Byte@1, ap0: Byte@2, ap1: Byte@3, ap2: Byte@4, count: Byte] "Takes materia."
    0x5D Cmtra "CMTRA" Ignored [banks: Banks3, materia: Byte@1, ap0: Byte@2, ap1: Byte@3, ap2: Byte@4, mode: Byte, count: ByteTarget@6] "Counts materia."
    0x5E Shake "SHAKE" Approximated [banks: Banks2, axes: Byte, x_size: Byte@1, x_frames: Byte@2, y_size: Byte@3, y_frames: Byte@4] "Shakes the camera."
    0x5F Nop "NOP" Measured [] "Ends the turn, so it costs a frame."
    0x60 Mapjump "MAPJUMP" Measured [field: Word, x: Signed, y: Signed, triangle: Word, dir: Byte] "Leaves for another field."
    0x61 Scrlo "SCRLO" Ignored [flag: Byte] "Sets the camera's scroll flag."
    0x62 Scrlc "SCRLC" Simulated [banks: Banks1, frames: Word@2, mode: Byte] "Scrolls to the player."
    0x63 Scrla "SCRLA" Simulated [banks: Banks1, frames: Word@2, entity: Entity, mode: Byte] "Scrolls to an entity."
    0x64 Scr2d "SCR2D" Simulated [banks: Banks1, x: Signed@1, y: Signed@2] "Puts the camera at a point."
    0x65 Scrcc "SCRCC" Simulated [] "Puts the camera on the player."
    0x66 Scr2dc "SCR2DC" Simulated [banks: Banks2, x: Signed@1, y: Signed@2, frames: Word@4] "Scrolls to a point, easing in and out."
    0x67 Scrlw "SCRLW" Simulated [] "Waits for a scroll."
    0x68 Scr2dl "SCR2DL" Simulated [banks: Banks2, x: Signed@1, y: Signed@2, frames: Word@4] "Scrolls to a point at an even speed."
    0x69 Mpdsp "MPDSP" Ignored [hidden: Byte] "Hides or shows the map."
    0x6A Vwoft "VWOFT" Approximated [banks: Banks1, offset: Signed@1, frames: Word@2, mode: Byte] "Shifts the view up or down."
    0x6B Fade "FADE" Approximated [banks: Banks2, r: Byte@1, g: Byte@2, b: Byte@4, speed: Byte, kind: Byte, adjust: Byte] "Fades the screen in or out."
    0x6C Fadew "FADEW" Approximated [] "Waits for a fade."
    0x6D Idlck "IDLCK" Measured [triangle: Word, locked: Byte] "With 1, makes a triangle of the walkmesh a wall."
    0x6E Lstmp "LSTMP" Simulated [banks: Banks1, dst: WordTarget@2] "Reads the id of the previous field."
    0x6F Scrlp "SCRLP" Simulated [banks: Banks1, frames: Word@2, party_slot: Byte, mode: Byte] "Scrolls to a party member."
    0x70 Battle "BATTLE" Ignored [banks: Banks1, formation: Word@2] "Starts a battle."
    0x71 Btlon "BTLON" Ignored [off: Byte] "With 1, stops random battles."
    0x72 Btlmd "BTLMD" Ignored [flags: Word] "Sets the options of the next battle."
    0x73 Pgtdr "PGTDR" Simulated [banks: Banks1, party_slot: Byte, dst: ByteTarget@2] "Reads the way a party member faces."
    0x74 Getpc "GETPC" Simulated [banks: Banks1, party_slot: Byte, dst: ByteTarget@2] "Reads who holds a place in the party."
    0x75 Pxyzi "PXYZI" Simulated [banks: Banks2, party_slot: Byte, x: WordTarget@1, y: WordTarget@2, z: WordTarget@3, triangle: WordTarget@4] "Reads a party member's position and triangle."
    0x76 PlusCapped "PLUS!" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Adds to a byte, stopping at 255."
    0x77 Plus2Capped "PLUS2!" Measured [banks: Banks1, dst: WordTarget@1, src: Signed@2] "Adds to a word, stopping at 32767."
    0x78 MinusCapped "MINUS!" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Subtracts from a byte, stopping at 0."
    0x79 Minus2Capped "MINUS2!" Measured [banks: Banks1, dst: WordTarget@1, src: Signed@2] "Meant to subtract from a word, but the game nearly always stores -32768."
    0x7A IncCapped "INC!" Measured [banks: Banks1, dst: ByteTarget@2] "Adds 1 to a byte, stopping at 255."
    0x7B Inc2Capped "INC2!" Measured [banks: Banks1, dst: WordTarget@2] "Adds 1 to a word, stopping at 32767."
    0x7C DecCapped "DEC!" Measured [banks: Banks1, dst: ByteTarget@2] "Subtracts 1 from a byte, stopping at 0."
    0x7D Dec2Capped "DEC2!" Measured [banks: Banks1, dst: WordTarget@2] "Meant to subtract 1 from a word, but the game always stores -32768."
    0x7E Tlkon "TLKON" Measured [off: Byte] "With 1, the model cannot be talked to."
    0x7F Rdmsd "RDMSD" Approximated [banks: Banks1, seed: Byte@2] "Seeds RANDOM."
    0x80 Setbyte "SETBYTE" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Sets a byte."
    0x81 Setword "SETWORD" Measured [banks: Banks1, dst: WordTarget@1, src: Signed@2] "Sets a word."
    0x82 Biton "BITON" Measured [banks: Banks1, dst: ByteTarget@1, bit: Byte@2] "Sets one bit of a byte."
    0x83 Bitoff "BITOFF" Measured [banks: Banks1, dst: ByteTarget@1, bit: Byte@2] "Clears one bit of a byte."
    0x84 Bitxor "BITXOR" Measured [banks: Banks1, dst: ByteTarget@1, bit: Byte@2] "Flips one bit of a byte."
    0x85 Plus "PLUS" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Adds to a byte, wrapping round."
    0x86 Plus2 "PLUS2" Measured [banks: Banks1, dst: WordTarget@1, src: Signed@2] "Adds to a word, wrapping round."
    0x87 Minus "MINUS" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Subtracts from a byte, wrapping round."
    0x88 Minus2 "MINUS2" Measured [banks: Banks1, dst: WordTarget@1, src: Signed@2] "Subtracts from a word, wrapping round."
    0x89 Mul "MUL" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Multiplies a byte, wrapping round."
    0x8A Mul2 "MUL2" Measured [banks: Banks1, dst: WordTarget@1, src: Signed@2] "Multiplies a word, wrapping round."
    0x8B Div "DIV" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Divides a byte."
    0x8C Div2 "DIV2" Measured [banks: Banks1, dst: WordTarget@1, src: Signed@2] "Divides a signed word, rounding towards zero."
    0x8D Mod "MOD" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Keeps the remainder of a byte."
    0x8E Mod2 "MOD2" Measured [banks: Banks1, dst: WordTarget@1, src: Signed@2] "Keeps the remainder of a signed word."
    0x8F And "AND" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Bitwise and of a byte."
    0x90 And2 "AND2" Measured [banks: Banks1, dst: WordTarget@1, src: Signed@2] "Bitwise and of a word."
    0x91 Or "OR" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Bitwise or of a byte."
    0x92 Or2 "OR2" Measured [banks: Banks1, dst: WordTarget@1, src: Signed@2] "Bitwise or of a word."
    0x93 Xor "XOR" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Bitwise exclusive or of a byte."
    0x94 Xor2 "XOR2" Measured [banks: Banks1, dst: WordTarget@1, src: Signed@2] "Bitwise exclusive or of a word."
    0x95 Inc "INC" Measured [banks: Banks1, dst: ByteTarget@2] "Adds 1 to a byte, wrapping round."
    0x96 Inc2 "INC2" Measured [banks: Banks1, dst: WordTarget@2] "Adds 1 to a word, wrapping round."
    0x97 Dec "DEC" Measured [banks: Banks1, dst: ByteTarget@2] "Subtracts 1 from a byte, wrapping round."
    0x98 Dec2 "DEC2" Measured [banks: Banks1, dst: WordTarget@2] "Subtracts 1 from a word, wrapping round."
    0x99 Random "RANDOM" Approximated [banks: Banks1, dst: ByteTarget@2] "Stores a random byte."
    0x9A Lbyte "LBYTE" Measured [banks: Banks1, dst: ByteTarget@1, src: Byte@2] "Stores the low byte of a value."
    0x9B Hbyte "HBYTE" Measured [banks: Banks1, dst: ByteTarget@1, src: Signed@2] "Stores the high byte of a word."
    0x9C TwoByte "2BYTE" Measured [banks: Banks2, dst: WordTarget@1, low: Byte@2, high: Byte@4] "Joins two bytes into a word."
    0x9D Setx "SETX" Simulated [banks: Banks2, bank: Bank@1, index: Signed@2, src: Byte@4, pad: Byte] "Writes a byte of a bank by index."
    0x9E Getx "GETX" Simulated [banks: Banks2, bank: Bank@1, index: Signed@2, dst: ByteTarget@4, pad: Byte] "Reads a byte of a bank by index."
    0x9F Searchx "SEARCHX" Simulated [banks: Banks3, bank: Bank@1, base: Byte, first: Signed@2, last: Signed@3, value: Byte@4, dst: WordTarget@6] "Finds a byte in a bank, or stores -1."
    0xA0 Pc "PC" Measured [char: Byte] "Makes this entity the body of a playable character. Only the leader stays visible."
    0xA1 Char "CHAR" Measured [id: Byte] "Takes the next model of the loader and shows it. The operand chooses nothing."
    0xA2 Dfanm "DFANM" Approximated [anim: Byte, slowness: Byte] "Sets the animation that loops while the model is idle."
    0xA3 Anime1 "ANIME1" Approximated [anim: Byte, slowness: Byte] "Plays an animation, waits, and goes back to idle."
    0xA4 Visi "VISI" Measured [visible: Byte] "With 1, shows the model; with 0, hides it."
    0xA5 Xyzi "XYZI" Measured [banks: Banks2, x: Signed@1, y: Signed@2, z: Signed@3, triangle: Word@4] "Puts the model at a point on a triangle, and ends the turn."
    0xA6 Xyi "XYI" Simulated [banks: Banks2, x: Signed@1, y: Signed@2, triangle: Word@3] "XYZI without the height."
    0xA7 Xyz "XYZ" Simulated [banks: Banks2, x: Signed@1, y: Signed@2, z: Signed@3] "XYZI without the triangle."
    0xA8 Move "MOVE" Measured [banks: Banks1, x: Signed@1, y: Signed@2] "Walks to a point."
    0xA9 Cmove "CMOVE" Measured [banks: Banks1, x: Signed@1, y: Signed@2] "Glides to a point, neither turning nor animating."
    0xAA Mova "MOVA" Measured [entity: Entity] "Walks up to an entity."
    0xAB Tura "TURA" Measured [entity: Entity, frames: Byte, rotation: Byte] "Turns towards an entity."
    0xAC Animw "ANIMW" Ignored [] "Waits for an animation."
    0xAD Fmove "FMOVE" Measured [banks: Banks1, x: Signed@1, y: Signed@2] "Goes to a point, facing it, without the walking animation."
    0xAE Anime2 "ANIME2" Ignored [anim: Byte, slowness: Byte] "Starts an animation that goes back to idle."
    0xAF AnimHeld1 "ANIM!1" Ignored [anim: Byte, slowness: Byte] "Starts an animation that holds its last frame."
    0xB0 Canim1 "CANIM1" Ignored [anim: Byte, first: Byte, last: Byte, slowness: Byte] "Starts part of an animation that goes back to idle."
    0xB1 CanmHeld1 "CANM!1" Ignored [anim: Byte, first: Byte, last: Byte, slowness: Byte] "Starts part of an animation that holds its last frame."
    0xB2 Msped "MSPED" Measured [banks: Banks1, speed: Word@2] "Sets the speed of scripted moves."
    0xB3 Dir "DIR" Measured [banks: Banks1, dir: Byte@2] "Sets the way the model faces, and ends the turn."
    0xB4 Turngen "TURNGEN" Measured [banks: Banks1, dir: Byte@2, rotation: Byte, frames: Byte, mode: Byte] "Turns to a direction, by a chosen way round."
    0xB5 Turn "TURN" Measured [banks: Banks1, dir: Signed@2, frames: Byte, mode: Byte] "Turns to a direction."
    0xB6 Dira "DIRA" Simulated [entity: Entity] "Faces an entity at once."
    0xB7 Getdir "GETDIR" Simulated [banks: Banks1, entity: Entity, dst: ByteTarget@2] "Reads the way an entity faces."
    0xB8 Getaxy "GETAXY" Simulated [banks: Banks1, entity: Entity, x: WordTarget@1, y: WordTarget@2] "Reads an entity's x and y."
    0xB9 Getai "GETAI" Simulated [banks: Banks1, entity: Entity, dst: WordTarget@2] "Reads an entity's triangle."
    0xBA AnimHeld2 "ANIM!2" Approximated [anim: Byte, slowness: Byte] "Plays an animation, waits, and holds its last frame."
    0xBB Canim2 "CANIM2" Approximated [anim: Byte, first: Byte, last: Byte, slowness: Byte] "Plays part of an animation, waits, and goes back to idle."
    0xBC CanmHeld2 "CANM!2" Approximated [anim: Byte, first: Byte, last: Byte, slowness: Byte] "Plays part of an animation, waits, and holds its last frame."
    0xBD Asped "ASPED" Ignored [banks: Banks1, speed: Word@2] "Sets the speed of animations."
    0xBF Cc "CC" Measured [entity: Entity] "Hands control to an entity's model."
    0xC0 Jump "JUMP" Measured [banks: Banks2, x: Signed@1, y: Signed@2, triangle: Word@3, frames: Word@4] "Leaps to a point."
    0xC1 Axyzi "AXYZI" Measured [banks: Banks2, entity: Entity, x: WordTarget@1, y: WordTarget@2, z: WordTarget@3, triangle: WordTarget@4] "Reads an entity's position and triangle."
    0xC2 Lader "LADER" Measured [banks: Banks2, x: Signed@1, y: Signed@2, z: Signed@3, triangle: Word@4, keys: Byte, anim: Byte, dir: Byte, slowness: Byte] "Climbs to a point."
    0xC3 Ofst "OFST" Measured [banks: Banks2, mode: Byte, x: Signed@1, y: Signed@2, z: Signed@3, frames: Word@4] "Shifts where the model is drawn, without moving it."
    0xC4 Ofstw "OFSTW" Measured [] "Waits for an OFST."
    0xC5 Talkr "TALKR" Measured [banks: Banks1, range: Byte@2] "Sets the range within which the model can be talked to."
    0xC6 Slidr "SLIDR" Measured [banks: Banks1, range: Byte@2] "Sets the model's radius."
    0xC7 Solid "SOLID" Measured [off: Byte] "With 1, others walk through the model."
    0xC8 Prtyp "PRTYP" Approximated [char: Byte] "Adds a character to the party."
    0xC9 Prtym "PRTYM" Approximated [char: Byte] "Takes a character out of the party."
    0xCA Prtye "PRTYE" Approximated [char0: Byte, char1: Byte, char2: Byte] "Sets the whole party."
    0xCB Ifprtyq "IFPRTYQ" Measured [char: Byte, else: Forward] "Jumps unless the character is in the party."
    0xCC Ifmembq "IFMEMBQ" Approximated [char: Byte, else: Forward] "Jumps unless the character is available."
    0xCD Mmbud "MMBud" Approximated [available: Byte, char: Byte] "Makes a character available or not."
    0xCE Mmblk "MMBLK" Ignored [char: Byte] "Forbids swapping a character."
    0xCF Mmbuk "MMBUK" Ignored [char: Byte] "Allows swapping a character."
    0xD0 Line "LINE" Measured [x1: Signed, y1: Signed, z1: Signed, x2: Signed, y2: Signed, z2: Signed] "Gives this entity a line, which raises its slots 1 to 6."
    0xD1 Linon "LINON" Measured [on: Byte] "With 1, switches this entity's line on; with 0, off."
    0xD2 Mpjpo "MPJPO" Measured [off: Byte] "With 1, switches all gateways off."
    0xD3 Sline "SLINE" Measured [banks: Banks3, x1: Signed@1, y1: Signed@2, z1: Signed@3, x2: Signed@4, y2: Signed@5, z2: Signed@6] "Moves the ends of this entity's line."
    0xD4 Sin "SIN" Approximated [banks: Banks2, angle: Signed@1, scale: Signed@2, offset: Signed@3, dst: WordTarget@4] "Stores (sine times scale, plus offset) / 4096. A full turn is 4096."
    0xD5 Cos "COS" Approximated [banks: Banks2, angle: Signed@1, scale: Signed@2, offset: Signed@3, dst: WordTarget@4] "Stores (cosine times scale, plus offset) / 4096. A full turn is 4096."
    0xD6 Tlkr2 "TLKR2" Measured [banks: Banks1, range: Signed@2] "TALKR with a word."
    0xD7 Sldr2 "SLDR2" Measured [banks: Banks1, range: Signed@2] "SLIDR with a word."
    0xD8 Pmjmp "PMJMP" Ignored [field: Word] "Starts loading the next field."
    0xD9 Pmjmp2 "PMJMP2" Ignored [] "Waits for PMJMP."
    0xDA Akao2 "AKAO2" Ignored [banks: Banks3, command: Byte, p1: Word@1, p2: Word@2, p3: Word@3, p4: Word@4, p5: Word@6] "AKAO with a word as its first value."
    0xDB Fcfix "FCFIX" Simulated [locked: Byte] "With 1, the model keeps its facing while it moves."
    0xDC Ccanm "CCANM" Ignored [anim: Byte, slowness: Byte, role: Byte] "Sets the player's animation for standing, walking or running."
    0xDD Animb "ANIMB" Ignored [] "Stops the animation where it is."
    0xDE Turnw "TURNW" Simulated [] "Waits for a turn."
    0xDF Mppal "MPPAL" Simulated [banks: Banks3, src: Byte, dst: Byte, first: Byte@1, b: Byte@2, g: Byte@3, r: Byte@4, count: Byte@6] "Multiplies part of a stored palette."
    0xE0 Bgon "BGON" Simulated [banks: Banks1, group: Byte@1, state: Byte@2] "Shows a state of a background group."
    0xE1 Bgoff "BGOFF" Simulated [banks: Banks1, group: Byte@1, state: Byte@2] "Hides a state of a background group."
    0xE2 Bgrol "BGROL" Simulated [banks: Banks1, group: Byte@2] "Moves a background group to its next state."
    0xE3 Bgrol2 "BGROL2" Simulated [banks: Banks1, group: Byte@2] "Moves a background group to its previous state."
    0xE4 Bgclr "BGCLR" Simulated [banks: Banks1, group: Byte@2] "Hides every state of a background group."
    0xE5 Stpal "STPAL" Simulated [banks: Banks1, palette: Byte@1, store: Byte@2, count: Byte] "Stores a palette."
    0xE6 Ldpal "LDPAL" Simulated [banks: Banks1, store: Byte@1, palette: Byte@2, count: Byte] "Loads a stored palette."
    0xE7 Cppal "CPPAL" Simulated [banks: Banks1, src: Byte@1, dst: Byte@2, count: Byte] "Copies a stored palette."
    0xE8 Rtpal "RTPAL" Simulated [banks: Banks2, src: Byte@1, dst: Byte@2, shift: Byte@4, count: Byte] "Rotates a stored palette."
    0xE9 Adpal "ADPAL" Simulated [banks: Banks3, src: Byte@1, dst: Byte@2, b: Byte@3, g: Byte@4, r: Byte@5, count: Byte] "Adds a colour to a stored palette."
    0xEA Mppal2 "MPPAL2" Simulated [banks: Banks3, src: Byte@1, dst: Byte@2, b: Byte@3, g: Byte@4, r: Byte@5, count: Byte] "Multiplies a stored palette."
    0xEB Stpls "STPLS" Simulated [palette: Byte, store: Byte, first: Byte, count: Byte] "Stores part of a palette."
    0xEC Ldpls "LDPLS" Simulated [store: Byte, palette: Byte, first: Byte, count: Byte] "Loads part of a stored palette."
    0xED Cppal2 "CPPAL2" Simulated [banks: Banks2, src: Byte, dst: Byte, src_first: Byte@1, dst_first: Byte@2, count: Byte@4] "Copies part of a stored palette."
    0xEE Rtpal2 "RTPAL2" Simulated [banks: Banks2, src: Byte, dst: Byte, src_first: Byte@1, dst_first: Byte@2, count: Byte@4] "Rotates part of a stored palette."
    0xEF Adpal2 "ADPAL2" Simulated [banks: Banks3, src: Byte, dst: Byte, first: Byte@1, b: Byte@2, g: Byte@3, r: Byte@4, count: Byte@6] "Adds a colour to part of a stored palette."
    0xF0 Music "MUSIC" Ignored [block: Byte] "Plays one of the field's music blocks."
    0xF1 Sound "SOUND" Measured [banks: Banks1, sound: Word@1, pan: Byte@2] "Plays a sound effect."
    0xF2 Akao "AKAO" Ignored [banks: Banks3, command: Byte, p1: Byte@1, p2: Word@2, p3: Word@3, p4: Word@4, p5: Word@6] "Sends a command to the sound driver."
    0xF3 Musvt "MUSVT" Ignored [block: Byte] "Plays a music block in place of the current one, for a while."
    0xF4 Musvm "MUSVM" Ignored [block: Byte] "Plays a music block, resuming where it stopped."
    0xF5 Mulck "MULCK" Ignored [locked: Byte] "With 1, keeps the music from changing."
    0xF6 Bmusc "BMUSC" Ignored [block: Byte] "Chooses the music of the next battle."
    0xF7 Chmph "CHMPH" Ignored [banks: Banks1, dst1: WordTarget@1, dst2: ByteTarget@2] "Reads the position within the music."
    0xF8 Pmvie "PMVIE" Ignored [movie: Byte] "Chooses the next movie."
    0xF9 Movie "MOVIE" Approximated [] "Plays the movie."
    0xFA Mvief "MVIEF" Approximated [banks: Banks1, dst: WordTarget@2] "Reads the movie's frame number."
    0xFB Mvcam "MVCAM" Ignored [off: Byte] "Chooses between the movie's camera and the field's."
    0xFC Fmusc "FMUSC" Ignored [block: Byte] "Chooses the music that follows a battle."
    0xFD Cmusc "CMUSC" Ignored [block: Byte, banks: Banks1, command: Byte, p1: Word@3, p2: Word@4] "Changes the music through a driver command."
    0xFE Chmst "CHMST" Ignored [banks: Banks1, dst: ByteTarget@2] "Reads whether music is playing."
    0xFF Gameover "GAMEOVER" Simulated [] "Ends the game."
}

pub(super) static SPECIAL_FORMS: &[Form] = forms! {
    0xF5 "ARROW" [form: Form, off: Byte]
    0xF6 "PNAME" [form: Form, banks: Banks1, bank: Bank@4, char: Byte@3, unused: Byte, size: Byte]
    0xF7 "GMSPD" [form: Form, banks: Banks1, dst: ByteTarget@4]
    0xF8 "SMSPD" [form: Form, banks: Banks1, speed: Byte@4]
    0xF9 "FLMAT" [form: Form]
    0xFA "FLITM" [form: Form]
    0xFB "BTLCK" [form: Form, locked: Byte]
    0xFC "MVLCK" [form: Form, locked: Byte]
    0xFD "SPCNM" [form: Form, char: Byte, text: Text]
    0xFE "RSGLB" [form: Form]
    0xFF "CLITM" [form: Form]
};

pub(super) static KAWAI_FORMS: &[Form] = forms! {
    0x00 "EYETX" [size: Size, form: Form, data: Data]
    0x01 "TRNSP" [size: Size, form: Form, data: Data]
    0x02 "AMBNT" [size: Size, form: Form, data: Data]
    0x06 "LIGHT" [size: Size, form: Form, data: Data]
    0x0A "SBOBJ" [size: Size, form: Form, data: Data]
    0x0D "SHINE" [size: Size, form: Form, data: Data]
    0xFF "RESET" [size: Size, form: Form, data: Data]
};
