//! Lines, and what else decides where the player can go.

use super::{Flow, OpContext};
use crate::field::MAX_LINES;
use crate::line::Line;
use crate::player::{Event, Hazard, LineRecord};
use crate::{Rules, Segment, Vec3};

impl OpContext<'_> {
    fn ends(&mut self) -> Segment {
        let [x1, y1, z1, x2, y2, z2] = self.operands();
        Segment { a: Vec3::new(x1, y1, z1), b: Vec3::new(x2, y2, z2) }
    }

    /// A second LINE takes a second record, and the first goes on firing.
    pub(super) fn line(&mut self) -> Flow {
        let index = self.player.lines.len();
        if index < MAX_LINES {
            let line = Line::new(self.ends());
            self.player.lines.push(LineRecord {
                entity: self.entity,
                origin: self.instruction.offset(),
                line,
                no_slide: false,
            });
            self.actor().line = Some(index as u8);
        } else {
            self.hazard(Hazard::TooManyLines);
        }
        self.next()
    }

    fn change_own_line(&mut self, change: impl FnOnce(&mut LineRecord)) -> Flow {
        match self.actor().line {
            Some(index) => change(&mut self.player.lines[usize::from(index)]),
            None => self.hazard(Hazard::NoLine),
        }
        self.next()
    }

    pub(super) fn linon(&mut self) -> Flow {
        let value = self.get(0);
        self.events.push(Event::Switched { entity: self.entity, on: value == 1 });
        if self.player.rules == Rules::Documented {
            self.player.lines.iter_mut().for_each(|record| record.line.set_enabled(value == 1));
            return self.next();
        }
        self.change_own_line(|record| match value {
            0 | 1 => record.line.set_enabled(value == 1),
            _ => record.line.freeze(),
        })
    }

    pub(super) fn sline(&mut self) -> Flow {
        let ends = self.ends();
        self.change_own_line(|record| record.line.ends = ends)
    }

    pub(super) fn slip(&mut self) -> Flow {
        let no_slide = self.get(0) == 1;
        self.change_own_line(|record| record.no_slide = no_slide)
    }

    pub(super) fn lock_triangle(&mut self) -> Flow {
        let [triangle, locked] = self.operands();
        if let Some(is_locked) = self.player.locked_triangles.get_mut(triangle as usize) {
            *is_locked = locked != 0;
        }
        self.next()
    }

    pub(super) fn lock_control(&mut self) -> Flow {
        let locked = self.get(0) != 0;
        self.player.locked_by_script = locked;
        if core::mem::replace(&mut self.player.locked, locked) != locked {
            self.events.push(Event::Control { entity: self.entity, locked });
        }
        self.next()
    }
}
