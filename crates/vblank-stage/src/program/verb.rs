//! The kinds of command: one table for listings, help and the manual.

macro_rules! verbs {
    ($($variant:ident $word:literal $help:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Verb { $($variant),* }

        /// Each command's word, and what it does.
        pub(crate) const VERBS: &[(&str, &str)] = &[$(($word, $help)),*];
    };
}

verbs! {
    Show "show" "shows a sprite frame, and with `for` waits that many ticks"
    Hide "hide" "takes this layer's sprite off the screen"
    Wait "wait" "waits a number of ticks, or `until` or `while` a condition holds"
    Hold "hold" "waits for ever, so that the last frame stays"
    Play "play" "stops the actor's other animations and runs this one as the primary"
    Add "add" "runs one more animation, in front of the others"
    Stop "stop" "stops one animation, or `all`"
    Switch "switch" "rewrites slots of the animation list, and what runs from them"
    Let "let" "makes a local variable"
    Assign "=" "sets a variable"
    If "if" "runs its block if the condition holds"
    Else "else" "skips the other branches"
    Loop "loop" "goes round for ever"
    While "while" "goes round while the condition holds"
    Repeat "repeat" "goes round a number of times"
    For "for" "goes round once for each number, or each actor of a type"
    Break "break" "leaves the loop"
    Continue "continue" "goes on with the loop's next round"
    Goto "goto" "goes on at a label"
    Call "()" "calls a function"
    Return "return" "leaves the function"
    Fork "start" "runs a function beside this script"
    End "end" "ends this script; an animation's sprite disappears"
    Spawn "spawn" "makes an actor"
    Destroy "destroy" "removes an actor"
    Press "press" "holds a button down, as a player would"
    Release "release" "lets go of a button that a script pressed"
    Tap "tap" "presses a button for one tick"
    Sound "sound" "asks the host to play a sound"
    Emit "emit" "sends the host a named event"
    Transform "transform" "runs an affine animation on a layer"
    Cast "cast" "casts an effect at other actors"
    Line "line" "gives the actor a trigger line, moves it, or switches it `on` or `off`"
    Char "char" "binds the actor to the next character of the scene's cast"
    Strike "strike" "begins an attack on this layer, which hits each actor at most once"
    Freeze "freeze" "skips the actor's next turns"
}

impl Verb {
    pub(crate) fn word(self) -> &'static str {
        VERBS[self as usize].0
    }
}
