//! One entity's scripts: the one that runs, and those parked behind it.

pub(super) const MAIN_PRIORITY: u8 = 7;

/// A place in a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Task {
    /// The slot that it was started from; 0 for init and main.
    pub slot: u8,
    /// The instruction that runs next.
    pub offset: u16,
    /// Requested, but never yet the running script.
    pub(super) fresh: bool,
}

/// A REQEW's claim on one priority of its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Hold {
    pub(super) by: u8,
    pub(super) done: bool,
}

/// How far a party member is with a SPLIT or a JOIN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Following {
    Walking { own_speed: u16 },
    Turning,
    Done,
}

/// An entity while the field runs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Actor {
    /// The running script.
    pub task: Task,
    /// Its priority: 0 is the most urgent, and 7 is main.
    pub priority: u8,
    /// The scripts that wait their turn, by priority.
    pub parked: [Option<Task>; 8],
    /// The frames left of a wait. All the entity's scripts share this one counter.
    pub wait: u16,
    /// The model that CHAR gave it.
    pub model: Option<u8>,
    /// The record of its latest LINE.
    pub line: Option<u8>,
    pub(super) holds: [Option<Hold>; 8],
    /// While this is set, its scripts stand still.
    pub(super) following: Option<Following>,
}

impl Actor {
    pub(super) const NEW: Self = Self {
        task: Task { slot: 0, offset: 0, fresh: false },
        priority: MAIN_PRIORITY,
        parked: [None; 8],
        wait: 0,
        model: None,
        line: None,
        holds: [None; 8],
        following: None,
    };

    /// What it has become so far.
    pub fn role(&self) -> crate::Role {
        crate::Role::of(self.line.is_some(), self.model.is_some())
    }

    /// Whether a script at `priority` could interrupt it now.
    pub(super) fn yields_to(&self, priority: u8) -> bool {
        self.priority > priority && self.holds[usize::from(priority)].is_none()
    }

    pub(super) fn preempt(&mut self, slot: u8, offset: u16, priority: u8) {
        // Offset 0 is how the game writes "none", which an entity has until its init has run.
        self.parked[usize::from(self.priority)] = Some(self.task).filter(|task| task.offset != 0);
        self.task = Task { slot, offset, fresh: false };
        self.priority = priority;
        // `FieldEventRequestRun` clears the counter, so an interrupted WAIT starts again in full.
        self.wait = 0;
    }

    /// Marks a REQEW on the present priority done, and takes what is parked at the next.
    pub(super) fn step_down(&mut self) -> Option<Task> {
        if let Some(hold) = &mut self.holds[usize::from(self.priority)] {
            hold.done = true;
        }
        self.priority += 1;
        self.parked[usize::from(self.priority)].take()
    }

    /// RET: goes to the nearest less urgent parked script, if there is one.
    pub(super) fn resume(&mut self) -> Option<Task> {
        let mut next = self.step_down();
        while next.is_none() && self.priority < MAIN_PRIORITY {
            self.priority += 1;
            next = self.parked[usize::from(self.priority)].take();
        }
        self.task = Task { fresh: false, ..next? };
        next
    }
}
