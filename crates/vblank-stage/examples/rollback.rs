//! Rollback between two players, with no window and no network.
//!
//! Each peer plays on at once, guessing that the other's buttons have not changed. When the real ones
//! arrive and differ, it restores the snapshot from before them and plays the ticks since then again.
//!
//!     cargo run -p vblank-stage --example rollback

use std::error::Error;

use vblank_stage::{Buttons, Image, Program, Rgba, Size, Snapshot, Stage};

const SCRIPT: &str = r#"
    art box = "box.png" { origin bottom; hurt 0, 0, 16, 16 }
    sprite fist = box { attack 16, 4, 12, 6 }

    animation guard {
        loop { show box; wait until pressed a; show fist for 4; show box for 8 }
    }

    player Boxer {
        var bruises = 0
        play guard
        on tick { x = clamp(x + held right - held left, 0, 48) }
        on hurt { bruises += 1 + random(3) }
    }

    main {
        spawn Boxer at 10, 0
        spawn Boxer at 38, 0 with pad = 1, mirrored = true
    }
"#;

const TICKS: usize = 600;
/// How many ticks buttons take to reach the other peer.
const DELAY: usize = 6;

struct Peer {
    stage: Stage,
    pad: usize,
    /// Both pads in each tick so far; the other's latest are guesses.
    inputs: Vec<[Buttons; 2]>,
    /// The state before each of the latest ticks, as a ring.
    snapshots: Vec<Snapshot>,
    replayed: usize,
}

impl Peer {
    fn new(program: &Program, pad: usize) -> Self {
        let stage = Stage::new(program);
        Self {
            snapshots: vec![stage.snapshot(); DELAY + 1],
            stage,
            pad,
            inputs: Vec::new(),
            replayed: 0,
        }
    }

    fn play(&mut self, own: Buttons) {
        let mut pads = self.inputs.last().copied().unwrap_or_default();
        pads[self.pad] = own;
        self.inputs.push(pads);
        self.catch_up();
    }

    fn receive(&mut self, tick: usize, theirs: Buttons) -> Result<(), vblank_stage::Error> {
        if self.inputs[tick][1 - self.pad] != theirs {
            self.inputs[tick..].iter_mut().for_each(|pads| pads[1 - self.pad] = theirs);
            self.stage.restore(&self.snapshots[tick % (DELAY + 1)])?;
            self.replayed += self.inputs.len() - tick;
            self.catch_up();
        }
        Ok(())
    }

    fn catch_up(&mut self) {
        for tick in self.stage.ticks() as usize..self.inputs.len() {
            self.stage.snapshot_into(&mut self.snapshots[tick % (DELAY + 1)]);
            self.stage.tick(self.inputs[tick]);
        }
    }
}

/// Stands in for someone's thumbs.
fn thumbs(pad: usize, tick: usize) -> Buttons {
    let moves = [Buttons::RIGHT, Buttons::A, Buttons::LEFT, Buttons::NONE, Buttons::A];
    moves[tick / (9 + 4 * pad) % moves.len()]
}

fn main() -> Result<(), Box<dyn Error>> {
    let picture = Image::rgba(Size::new(16, 16), vec![Rgba::WHITE; 256]).ok_or("a wrong size")?;
    let program = Program::compile(SCRIPT, &[("box.png", picture)])?;

    let mut referee = Stage::new(&program);
    (0..TICKS).for_each(|tick| referee.tick([thumbs(0, tick), thumbs(1, tick)]));

    for pad in 0..2 {
        let mut peer = Peer::new(&program, pad);
        for now in 0..TICKS + DELAY {
            if now < TICKS {
                peer.play(thumbs(pad, now));
            }
            if let Some(sent) = now.checked_sub(DELAY) {
                peer.receive(sent, thumbs(1 - pad, sent))?;
            }
        }
        let bruises = peer.stage.actors().map(|boxer| peer.stage.get(boxer.id(), "bruises"));
        let bruises: Vec<i32> = bruises.collect::<Result<_, _>>()?;
        println!(
            "peer {pad}: replayed {} ticks, bruises {bruises:?}, hash {:016x}",
            peer.replayed,
            peer.stage.hash()
        );
        assert_eq!(peer.stage.hash(), referee.hash(), "the peer has drifted");
    }
    println!("Both agree with a run that knew every button in time.");
    Ok(())
}

#[test]
fn both_peers_agree() {
    main().unwrap();
}
