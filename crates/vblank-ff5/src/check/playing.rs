//! The hazards that show only when an effect is played.

use std::collections::{BTreeMap, HashMap, HashSet};

use vblank_core::{Diagnostic, Location, Point, Rule, Severity};

use super::flashing::Flashes;
use crate::battle::Battle;
use crate::format::{Instruction, Loop, Op, Opcode, Shape, Special, Step};
use crate::limits::SPRITES;
use crate::player::{Awaiting, Cause, Executed, Fault, Player, State};
use crate::rom::FRAMES;
use crate::rules;
use crate::scenarios::{self, Scenario};
use crate::spellbook::{Effect, Spellbook};

pub(super) fn effect(book: &Spellbook, effect: &Effect) -> Vec<Diagnostic> {
    let moves_summon = book.instructions_of(effect.parts).filter_map(Instruction::op).any(|op| {
        use Op::*;
        matches!(
            op,
            SummonMove | SummonBounce | SummonGlow | SummonGhosts | SummonCenter | SummonGlowLead
        )
    });
    let mut findings = Vec::new();
    for Scenario { player, when } in scenarios::all(
        effect.row,
        effect.aim,
        effect.lead_in,
        effect.summon.or(moves_summon.then_some(Battle::SUMMON_PLACE)),
    ) {
        let mut found = watch(book, effect, player.clone());
        if when.is_empty() {
            found.extend(unset_oscillator(book, player));
        }
        for mut finding in found {
            // The game may never play it in that battle.
            if !when.is_empty() {
                finding.message = format!("{}, {}", when.trim_start(), finding.message);
                finding.severity = finding.severity.min(Severity::Warning);
            }
            let repeats_overflow = |old: &Diagnostic| {
                old.code == finding.code && old.code == rules::TOO_MANY_SPRITES.code
            };
            if !findings.iter().any(repeats_overflow) {
                findings.push(finding);
            }
        }
    }
    findings
}

/// What has been seen of the instructions that ran.
#[derive(Default)]
struct Commands {
    findings: Vec<Diagnostic>,
    reported: HashSet<(u16, u8)>,
    /// The last command of each mote, passing over those that it replays.
    latest: BTreeMap<u8, (Executed, &'static Opcode)>,
    last_wake: Option<Executed>,
    /// For each row, the row that it chains to and the command that says so.
    chains: HashMap<u16, (u16, Executed)>,
}

fn watch(book: &Spellbook, effect: &Effect, mut player: Player) -> Vec<Diagnostic> {
    let (mut commands, mut pictures, mut flashes) =
        (Commands::default(), Pictures::default(), Flashes::default());
    let mut observe = |executed, state: &State| commands.observe(book, executed, state);
    let fault = scenarios::play(&mut player, &book.program, &mut observe, |player| {
        pictures.observe(book, player);
        flashes.observe(player);
    });
    let ending = match fault {
        Some(fault @ Fault { cause: Cause::NeverSetUp(_), .. }) => {
            Some(book.diagnose(Fault { at: commands.last_wake, ..fault }))
        }
        Some(fault) => Some(book.diagnose(fault)),
        None if player.has_ended() => None,
        None => Some(commands.why_endless(book, effect, &player)),
    };
    let here = |finding: Diagnostic| match finding.location {
        Some(_) => finding,
        None => finding.at(effect.location.clone()),
    };
    ending
        .into_iter()
        .chain(commands.findings)
        .chain(pictures.findings())
        .chain(flashes.finding())
        .map(here)
        .collect()
}

fn command_at(book: &Spellbook, at: Executed) -> Option<(&'static Opcode, [u8; 2])> {
    match Instruction::decode(book.program.routines.get(at.routine)?, at.offset.into())?.step {
        Step::Command(opcode, operands) => Some((opcode, operands)),
        _ => None,
    }
}

fn place(book: &Spellbook, at: Executed) -> Option<Location> {
    book.locate(at.routine, at.offset.into())
}

/// The highest mote for which a command's table has an entry.
fn last_in_table(op: Op) -> Option<u8> {
    match op {
        Op::AtRightEdge | Op::AtLeftEdge | Op::AtPartySide | Op::AtEnemySide => Some(3),
        Op::HopStart => Some(5),
        Op::Crown | Op::CrownPriority | Op::PathToEdge | Op::DriftStart | Op::Flank => Some(7),
        Op::WhirlwindStart | Op::WhirlwindStartLeft | Op::Jitter => Some(7),
        _ => None,
    }
}

impl Commands {
    fn observe(&mut self, book: &Spellbook, at: Executed, state: &State) {
        let Some((opcode, operands @ [operand, _])) = command_at(book, at) else { return };
        let (op, mnemonic) = (opcode.op, opcode.mnemonic);
        let is_replayed = self.latest.get(&at.mote).is_some_and(|(last, by)| {
            last.routine == at.routine
                && (1..=by.replays).contains(&last.offset.wrapping_sub(at.offset))
        });
        if !is_replayed {
            self.latest.insert(at.mote, (at, opcode));
        }
        let number = if op == Op::Jitter { at.mote } else { at.mote & 15 };
        let eight =
            || Special::find(state.row.special).is_some_and(|special| special.runs == Loop::Eight);
        let mut report = |rule: Rule, message: &dyn Fn() -> String| {
            if self.reported.insert((at.routine, at.offset)) {
                self.findings.push(rule.report(message()).at(place(book, at)));
            }
        };
        match op {
            Op::Then => {
                self.chains.insert(state.row_number, (u16::from_le_bytes(operands), at));
            }
            Op::Wake if operand >= 8 && eight() => report(rules::BAD_WAKE, &|| {
                format!(
                    "this effect's special runs only motes 0 to 7, so mote {operand} never starts"
                )
            }),
            Op::Wake | Op::WakeIfTarget | Op::CrossWakeSecond | Op::CrossWakeThird => {
                self.last_wake = Some(at)
            }
            Op::Spawn if eight() => report(rules::IDLE_SPAWN, &|| {
                "`spawn` starts one of motes 8 to 31, and this effect's special runs only 0 to 7"
                    .to_owned()
            }),
            Op::Spawn => self.last_wake = Some(at),
            Op::Flash if state.screen.tint.flash_would_spill(operand) => {
                report(rules::FLASH_OUT_OF_RANGE, &|| {
                    "this takes the flash's level outside 0 to 31, so the wrong colour channels change".to_owned()
                })
            }
            _ if let Some(last) = last_in_table(op).filter(|&last| number > last) => {
                report(rules::PAST_TABLE, &|| {
                    format!(
                        "`{mnemonic}` has entries for motes 0 to {last}, and mote {} runs it",
                        at.mote
                    )
                })
            }
            _ => {}
        }
    }

    fn why_endless(&self, book: &Spellbook, effect: &Effect, player: &Player) -> Diagnostic {
        let mut chain = vec![effect.row];
        while let Some(&(next, at)) =
            self.chains.get(&chain[chain.len() - 1]).filter(|(next, _)| *next != 0)
        {
            let closes = chain.contains(&next);
            chain.push(next);
            if closes {
                let name = |&row: &u16| {
                    book.effect(row).map_or_else(String::new, |effect| effect.name.clone())
                };
                let names: Vec<String> = chain.iter().map(name).collect();
                let message = format!("the chain of effects never ends: {}", names.join(" then "));
                return rules::CHAIN_CYCLE.report(message).at(place(book, at));
            }
        }
        let stuck =
            player.motes().find(|mote| mote.active).and_then(|mote| self.latest.get(&mote.index));
        let (why, help) = match (player.awaiting(), stuck.map(|(_, opcode)| opcode.op)) {
            (Some(Awaiting::Shadow), _) => (
                "its special waits for the shadow to fade, and the shadow is held",
                "use a pulsing or falling shadow, or end it",
            ),
            (Some(Awaiting::Backdrop), _) => (
                "a mote other than 0 leaves `backdrop` on under a summon",
                "end it with `backdrop off`",
            ),
            (_, Some(Op::UntilLevel | Op::FlickerUntilLevel)) => (
                "the bytes that this replays never bring the y offset to 0",
                "replay a `nudge` that divides the offset",
            ),
            (_, Some(Op::RouletteSettle)) => {
                ("the cursor never reaches the first target, who is not there", "leave out `once`")
            }
            _ => (
                "a mote is still at work after five minutes",
                "look at the loop that holds this command",
            ),
        };
        let at = stuck.and_then(|&(at, _)| place(book, at));
        rules::NEVER_ENDS.report(format!("the effect never ends: {why}")).with_help(help).at(at)
    }
}

/// What has been seen of the frames that were shown.
#[derive(Default)]
struct Pictures {
    sprites: HashMap<(u16, Shape), usize>,
    findings: Vec<Diagnostic>,
    frame: u32,
    /// The most sprites at once, and the first frame with that many.
    peak: (usize, u32),
}

impl Pictures {
    fn observe(&mut self, book: &Spellbook, player: &Player) {
        let count = player.visible_motes().iter().map(|mote| {
            *self.sprites.entry((mote.frame, mote.shape)).or_insert_with(|| {
                let mut sprites = 0;
                let read = book
                    .program
                    .frame(mote.frame, mote.shape, |cell| sprites += usize::from(cell.is_some()));
                let (number, shape, index) = (mote.frame, mote.shape, mote.index);
                let finding = match read {
                    Some(Ok(_)) => return sprites,
                    None => rules::UNDEFINED
                        .report(format!(
                            "mote {index} shows frame ${number:02X}, which does not exist"
                        ))
                        .with_help(
                            "movers and `frame_loop` show the frames after the one that is named",
                        ),
                    Some(Err(why)) => rules::BAD_FRAME.report(format!(
                        "mote {index} shows frame ${number:02X} as {shape}, and {why}"
                    )),
                };
                let written =
                    book.definitions.frames.get(&number).map(|frame| frame.location.clone());
                let rom = book.rom().filter(|rom| rom.has(FRAMES, number));
                self.findings.push(
                    finding.at(written.or(rom.map(|rom| rom.locate(rom.start_of(FRAMES, number))))),
                );
                sprites
            })
        });
        let count = count.sum();
        if count > self.peak.0 {
            self.peak = (count, self.frame);
        }
        self.frame += 1;
    }

    fn findings(mut self) -> Vec<Diagnostic> {
        let (sprites, frame) = self.peak;
        if sprites > SPRITES {
            let message = format!(
                "the motes need {sprites} sprites on frame {frame}, and the game has {SPRITES}"
            );
            self.findings.push(
                rules::TOO_MANY_SPRITES
                    .report(message)
                    .with_help("past those it drops sprites and overwrites its memory"),
            );
        }
        self.findings
    }
}

/// Plays the effect after two different histories. Only an oscillator that it has not set can tell.
fn unset_oscillator(book: &Spellbook, fresh: Player) -> Option<Diagnostic> {
    const MAX_COMPARED: usize = 4096;
    let mut used = fresh.clone();
    used.state.oscillators.leave_used();
    let [fresh, used] = [fresh, used].map(|mut player| {
        let mut log: Vec<(Executed, [i8; 2], Point)> = Vec::new();
        let mut observe = |at: Executed, state: &State| {
            // Each entry holds the outcome of the instruction before it.
            let last = log.last().map_or(at, |entry| entry.0);
            if log.len() < MAX_COMPARED {
                log.push((
                    at,
                    state.motes[usize::from(last.mote)].offset,
                    state.figures.summon.position,
                ));
            }
        };
        scenarios::play(&mut player, &book.program, &mut observe, |_| {});
        log
    });
    let culprit = fresh.get(fresh.iter().zip(&used).position(|(a, b)| a != b)?.checked_sub(1)?)?.0;
    let mnemonic = command_at(book, culprit)?.0.mnemonic;
    let message = format!(
        "`{mnemonic}` uses an oscillator that nothing has set, so it moves as the last effect left it"
    );
    let start = Opcode::named(&format!("{}_start", mnemonic.trim_end_matches("_step")));
    let help = start.map(|start| format!("run `{}` first", start.mnemonic));
    Some(rules::UNSET_OSCILLATOR.report(message).maybe_help(help).at(place(book, culprit)))
}
