//! One line of help for each word of the language.

use crate::program::verb::VERBS;

const WORDS: &[(&str, &str)] = &[
    ("include", "puts another file's declarations here, once"),
    (
        "palette",
        "declares other colours for some art; as a variable, the palette that an actor wears",
    ),
    ("extends", "gives a type all that another has"),
    ("bar", "shows a variable as the length of a picture"),
    ("behind", "draws the layer behind the others, without making it the primary"),
    ("angle", "turns the layer and its boxes by a variable"),
    ("team", "actors of one team, other than 0, do not hit one another"),
    ("parent", "the actor that this one is a part of"),
    (
        "contact",
        "where a collision was, and the names of its boxes: `.x`, `.y`, `.attack`, `.hurt`",
    ),
    ("atan2", "`atan2(y, x)` is the angle of a direction, with 256 to the turn"),
    ("distance", "`distance(x, y)` is the length of an offset"),
    ("scene", "sets the size, colour, backdrops, length and cast of the stage"),
    ("art", "names frames from a PNG, an Aseprite file or a JSON sheet"),
    ("sprite", "names some frames of other art, with boxes and hotspots of their own"),
    ("const", "names a number or an array that never changes"),
    ("var", "declares a variable: global at the top, or each actor's own in a type"),
    ("animation", "declares a script that has a sprite and a timer of its own"),
    ("function", "declares a script that others call or start"),
    ("extern", "marks a function that the host may answer; its body runs where no host does"),
    ("main", "the scene's own script, which starts in the first tick"),
    (
        "player",
        "declares a type that reads a pad and sets lines off; as a value, the current player",
    ),
    ("object", "declares a type of actor"),
    ("status", "declares a type that ignores the camera and is drawn in front"),
    ("character", "names a list of animations, which `char` hands out"),
    ("affine", "declares an animation of scale and angle"),
    ("effect", "names a spell effect from a file"),
    ("backdrop", "draws a picture behind all actors"),
    ("number", "shows a variable in digits"),
    ("on", "declares a handler, or names the actor that a command acts on"),
    ("again", "starts the animation anew even if it is running"),
    ("offset", "displaces the animation by two variables, whatever they hold at the time"),
    ("smoothly", "goes on at the same command, with the same timer"),
    ("onward", "starts from the present scale and angle"),
    ("held", "whether a button is down"),
    ("pressed", "whether a button went down in this tick"),
    ("released", "whether a button came up in this tick"),
    ("playing", "whether an animation is running"),
    ("transforming", "whether a layer's affine animation has yet to end"),
    ("casting", "whether an effect that the actor cast is still playing"),
    ("pace", "`pace(base, value, scale)` is base - |value| / scale, and at least 1"),
    ("approach", "`approach(value, goal, step)` moves a value towards a goal"),
    ("random", "`random(n)` is a number from 0 to n - 1"),
    ("axis", "`axis(left_x)` is a stick or a trigger, in 256ths"),
    ("hotspot", "a named point of the primary sprite"),
    ("bounds", "the main box of the primary sprite"),
    ("overlaps", "`overlaps(a.attack, b.hurt)` tests two actors' boxes now"),
];

/// What a command or keyword does.
pub(super) fn help(word: &str) -> Option<&'static str> {
    VERBS.iter().chain(WORDS).find(|&&(known, _)| known == word).map(|&(_, help)| help)
}

/// Every command and keyword.
pub(super) fn words() -> impl Iterator<Item = &'static str> {
    VERBS.iter().chain(WORDS).map(|&(word, _)| word)
}
