//! Following a curve with a few runs of whole steps, and landing exactly on its end.

/// The most frames that one command can last.
const LONGEST_RUN: usize = 255;
/// Runs that a motion may take, besides those that its length alone calls for.
const SPARE_RUNS: usize = 10;
/// How far a motion may stray from its curve at first, as a share of the whole way.
const TOLERANCE: f64 = 0.02;

/// A scale and an angle, or steps of them.
pub(super) type Pair = [i64; 2];

/// The same steps for some frames.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub steps: Pair,
    pub frames: usize,
}

/// Runs that add up to exactly `way`, never turn back, and keep near to `progress`, which goes
/// from 0 to 1 and has an entry for frame 0 and for each frame after it.
pub(super) fn fit(way: Pair, progress: &[f64]) -> Vec<Run> {
    let most_runs = SPARE_RUNS + progress.len() / LONGEST_RUN;
    let way_ahead = way.map(i64::abs);
    let mut tolerance = way_ahead.map(|way| (way as f64 * TOLERANCE).max(1.0));
    loop {
        let course = Course { way: way_ahead, progress, tolerance };
        if let Some(runs) = course.runs(most_runs) {
            let signed = |run: Run| Run {
                steps: [0, 1].map(|axis| run.steps[axis] * way[axis].signum()),
                ..run
            };
            return runs.into_iter().map(signed).collect();
        }
        // Once anything is near enough, the finish alone does it.
        tolerance = tolerance.map(|tolerance| tolerance * 1.2);
    }
}

/// A motion that goes forwards on both axes.
struct Course<'a> {
    way: Pair,
    progress: &'a [f64],
    tolerance: [f64; 2],
}

/// Where a motion stands.
#[derive(Clone, Copy, Default)]
struct Stand {
    frame: usize,
    values: Pair,
}

impl Stand {
    fn after(self, run: Run) -> Self {
        let values = [0, 1].map(|axis| self.values[axis] + run.steps[axis] * run.frames as i64);
        Self { frame: self.frame + run.frames, values }
    }
}

impl Course<'_> {
    fn runs(&self, most: usize) -> Option<Vec<Run>> {
        let (mut runs, mut stand) = (Vec::new(), Stand::default());
        while runs.len() < most {
            if let Some(finish) = self.finish(stand) {
                runs.extend(finish);
                return (runs.len() <= most).then_some(runs);
            }
            let run = self.longest_run(stand)?;
            stand = stand.after(run);
            runs.push(run);
        }
        None
    }

    fn frames_left(&self, stand: Stand) -> usize {
        self.progress.len() - 1 - stand.frame
    }

    /// How far the curve, `frames` from now, is ahead of where the motion stands.
    fn lead(&self, stand: Stand, axis: usize, frames: usize) -> f64 {
        self.way[axis] as f64 * self.progress[stand.frame + frames] - stand.values[axis] as f64
    }

    /// The longest run that keeps near the curve and its speed, and leaves a frame in which to land.
    fn longest_run(&self, stand: Stand) -> Option<Run> {
        let (mut corridors, mut best) = ([(0, i64::MAX); 2], None);
        for frames in 1..self.frames_left(stand).min(LONGEST_RUN + 1) {
            let [scale, angle] = [0, 1].map(|axis| {
                let (least, most) = &mut corridors[axis];
                let step = |slack: f64| (self.lead(stand, axis, frames) + slack) / frames as f64;
                let to_the_end = (self.way[axis] - stand.values[axis]) / frames as i64;
                *least = step(-self.tolerance[axis]).ceil().max(*least as f64) as i64;
                *most = (step(self.tolerance[axis]).floor() as i64).min(*most).min(to_the_end);
                // Catching up in a spurt would show more than lagging does.
                let speed = step(-self.lead(stand, axis, 0));
                let miss = |own: &i64| ((*own as f64 - step(0.0)).abs() * 1e6) as i64;
                let near = [speed.floor() as i64, speed.ceil() as i64].into_iter();
                near.filter(|own| (*least..=*most).contains(own)).min_by_key(miss)
            });
            best = scale.zip(angle).map(|steps| Run { steps: steps.into(), frames }).or(best);
        }
        best
    }

    /// The rest of the way in steps that differ by one at most, if that keeps near the curve.
    fn finish(&self, stand: Stand) -> Option<Vec<Run>> {
        let frames = self.frames_left(stand);
        let [scale, angle] = [0, 1].map(|axis| {
            let rest = self.way[axis] - stand.values[axis];
            let (step, extra) = (rest / frames as i64, (rest % frames as i64) as usize);
            // The larger steps come all first, or all last.
            let orders = [0..extra, frames - extra..frames].map(|larger| {
                (0..frames).map(move |frame| step + i64::from(larger.contains(&frame)))
            });
            let keeps_near = |steps: &_| self.keeps_near(stand, axis, Clone::clone(steps));
            orders.into_iter().find(keeps_near)
        });
        let steps: Vec<Pair> = scale?.zip(angle?).map(Pair::from).collect();
        let runs = steps.chunk_by(PartialEq::eq).flat_map(|same| same.chunks(LONGEST_RUN));
        Some(runs.map(|same| Run { steps: same[0], frames: same.len() }).collect())
    }

    fn keeps_near(&self, stand: Stand, axis: usize, steps: impl Iterator<Item = i64>) -> bool {
        let mut gone = 0;
        (1..).zip(steps).all(|(frames, step)| {
            gone += step;
            (self.lead(stand, axis, frames) - gone as f64).abs() <= self.tolerance[axis]
        })
    }
}
