//! One line about each word of a field text.

use crate::line::Slot;
use crate::opcode::{Fidelity, Opcode};

/// Each statement that is not an instruction: its keyword, what follows it, and what it means.
pub(crate) const KEYWORDS: &[(&str, &str, &str)] = &[
    ("field", "\"NAME\"", "The name in the script's header, of up to 8 bytes."),
    ("author", "\"NAME\"", "The author in the script's header, of up to 8 bytes."),
    (
        "scale",
        "N",
        "The size of things. At 512, the default, the player walks 4 units a frame and has a radius of 34.",
    ),
    (
        "entity",
        "LABEL [\"NAME\"]",
        "Begins an entity. Its name, of up to 8 bytes, is its label unless given.",
    ),
    (
        "script",
        "SLOTS [at TARGET]",
        "Says that these slots of the entity start here, or at TARGET.",
    ),
    (
        "text",
        "LABEL \"WORDS\"",
        "The next text of the field's table. `text LABEL at OTHER+N` starts within another.",
    ),
    (
        "block",
        "[before_texts | at OFFSET]",
        "Begins a music or tutorial block, which the `bytes` after it fill.",
    ),
    ("bytes", "\"HEX\"", "Raw bytes, in code or in a block."),
    (
        "platform",
        "pc | psx",
        "Whose rules the text plays by when it stands alone. The default is pc.",
    ),
    (
        "model",
        "\"NAME\" [optional]",
        "The next entry of the model loader. The PlayStation drops an optional one outside the party.",
    ),
    (
        "floor",
        "X,Y,Z, X,Y,Z, X,Y,Z, ...",
        "A convex piece of walkmesh. Pieces join where they share a whole edge.",
    ),
    (
        "triangle",
        "X,Y,Z, X,Y,Z, X,Y,Z [neighbours A, B, C]",
        "One triangle of the walkmesh. A neighbour is an index or `wall`.",
    ),
    ("gateway", "X,Y,Z, X,Y,Z to FIELD, X, Y, TRIANGLE, FACING", "An exit, and where it leads."),
    (
        "up",
        "DIRECTION",
        "The way that the Up key leads: 0 is -y, 64 is +x, and 128, the default, is +y.",
    ),
    (
        "font",
        "western | japanese",
        "The font of the dialogue. It must come before any `text`. The default is western.",
    ),
    (
        "background",
        "\"FILE\" [\"FIELD\"]",
        "Shows the background, camera and door triggers of a compiled field, or of FIELD in an archive.",
    ),
    (
        "picture",
        "\"FILE\" X,Y [distance N] [state GROUP, STATE]",
        "Adds a PNG to the background, with its top left corner at X,Y. With a distance from the camera, it hides the models beyond that. With a state, BGON shows it.",
    ),
    (
        "camera",
        "X,Y,Z to X,Y,Z zoom N",
        "The eye, the point that it sees at 0,0 of the background, and the distance of the screen in pixels.",
    ),
    (
        "model_count",
        "N",
        "The header's count of models, where it is not the number of `model` statements.",
    ),
    ("padding", "\"HEX\"", "The header's six unused bytes, where they are not zero."),
    ("text_count", "N | none", "The count stored before the texts, where it is not their number."),
    ("filler", "\"HEX\"", "Bytes among the texts that belong to none."),
    ("unaligned", "", "Leaves out the zeros that pad the texts to a multiple of four bytes."),
];

/// One line of help for a mnemonic, a keyword or the name of a slot.
///
/// `move` in lower case is the slot, and otherwise the opcode.
pub(crate) fn help(word: &str) -> Option<String> {
    let slot = Slot::ALL.into_iter().find(|slot| slot.name() == word);
    let slot =
        slot.map(|slot| format!("Slot {} of a line: raised {}.", slot.number(), slot.occasion()));
    let keyword = || KEYWORDS.iter().find(|(keyword, ..)| keyword.eq_ignore_ascii_case(word));
    slot.or_else(|| Opcode::named(word).map(opcode_help)).or_else(|| {
        keyword().map(|(keyword, syntax, meaning)| {
            format!("{}: {meaning}", format!("{keyword} {syntax}").trim_end())
        })
    })
}

fn opcode_help(opcode: &Opcode) -> String {
    let operands = opcode.operand_names().collect::<Vec<_>>().join(", ");
    format!(
        "{}: {}{}",
        format!("{} {operands}", opcode.mnemonic()).trim_end(),
        opcode.help(),
        caveat(opcode)
    )
}

/// What to add to an opcode's help where the player departs from the game.
pub(super) fn caveat(opcode: &Opcode) -> &'static str {
    match opcode.fidelity() {
        Fidelity::Approximated => " Approximated.",
        Fidelity::Ignored => " Not simulated.",
        Fidelity::Measured | Fidelity::Simulated => "",
    }
}
