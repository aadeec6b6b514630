//! What the games' own script commands do. It is for people: the checkout's C is what runs them.

/// Each command's macro and meaning. `{}` stands for what it points to.
const COMMANDS: &[(&str, &str)] = &[
    ("loadspritegfx", "load this tag's tiles and palette"),
    ("unloadspritegfx", "free this tag's graphics"),
    ("unloadspritepal", "free this tag's palette"),
    ("unloadallspritepals", "free every palette that the move has loaded"),
    ("createsprite", "make a sprite from {}"),
    ("createspriteontargets", "make a sprite from {} for each target"),
    ("createspriteontargets_onpos", "make a sprite from {} on each target"),
    ("createdragondartsprite", "make a sprite of the attacker's dart"),
    ("createvisualtask", "start the task {}"),
    ("createvisualtaskontargets", "start the task {} for each target"),
    ("createsoundtask", "start the sound task {}"),
    ("delay", "wait for some frames"),
    ("waitforvisualfinish", "wait for every sprite and task"),
    ("waitsound", "wait for the sound tasks"),
    ("end", "wait for every sprite and task, free the graphics, and end"),
    ("nop", "freeze the game"),
    ("nop2", "freeze the game"),
    ("monbg", "copy this battler to a background, so that sprites can blend with it"),
    ("monbg_static", "copy this battler to a background that stays where it is"),
    ("clearmonbg", "undo monbg"),
    ("clearmonbg_static", "undo monbg_static"),
    ("splitbgprio", "put BG1 in front of BG2 for this battler"),
    ("splitbgprio_all", "put BG1 in front of BG2"),
    ("splitbgprio_foes", "put BG1 in front of BG2 if the battlers are foes"),
    ("setalpha", "blend with these weights, in sixteenths"),
    ("setbldcnt", "set the blend register"),
    ("blendoff", "stop blending"),
    ("call", "call {}"),
    ("return", "go back to after the call"),
    ("goto", "go to {}"),
    ("setarg", "set one of gBattleAnimArgs"),
    ("choosetwoturnanim", "go to {} on an even turn, and to the other label on an odd one"),
    ("jumpifmoveturn", "go to {} on this turn"),
    ("jumpargeq", "go to {} if the argument has this value"),
    ("jumpifcontest", "go to {} in a contest"),
    ("jumpifmovetypeequal", "go to {} if the move has this type"),
    ("fadetobg", "fade through black to this background"),
    ("fadetobgfromset", "fade to the background for the opponent, the player or a contest"),
    ("restorebg", "fade back to the terrain"),
    ("changebg", "change the background at once"),
    ("waitbgfadeout", "wait until the background is black"),
    ("waitbgfadein", "wait until the background has faded in"),
    ("invisible", "hide this battler"),
    ("visible", "show this battler"),
    ("playse", "play a sound"),
    ("playsewithpan", "play a sound on one side"),
    ("loopsewithpan", "play a sound several times"),
    ("waitplaysewithpan", "play a sound after a delay"),
    ("setpan", "move the sound to one side"),
    ("panse", "play a sound that moves across"),
    ("panse_adjustnone", "play a sound that moves across, whoever attacks"),
    ("panse_adjustall", "play a sound that moves across, mirrored for the opponent"),
    ("stopsound", "stop the sound effects"),
];

/// What a command does, with `pointer` as what it points to.
pub(super) fn meaning(command: &str, pointer: &str) -> Option<String> {
    COMMANDS
        .iter()
        .find(|(name, _)| *name == command)
        .map(|(_, meaning)| meaning.replace("{}", pointer))
}

/// One line of help for a command of a battle animation.
pub(in crate::adapter) fn help(word: &str) -> Option<String> {
    Some(format!("{word}: {}", meaning(word, "its operand")?))
}
