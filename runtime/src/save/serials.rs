//! Serial numbers in saves. Only their order means anything, so a save numbers them without gaps, and its
//! bytes do not depend on how many the zone used up along the way.

use super::snapshot::Snapshot;
use crate::world::Sheet;

impl Snapshot {
    pub(super) fn close_serial_gaps(&mut self) {
        // 0 means "none", and stays 0.
        let mut used = vec![0];
        self.each_serial(&mut |serial| used.push(*serial));
        used.sort_unstable();
        used.dedup();
        self.each_serial(&mut |serial| *serial = used.partition_point(|it| it < serial) as u64);
        self.serial = used.len() as u64 - 1;
    }

    fn each_serial(&mut self, visit: &mut dyn FnMut(&mut u64)) {
        self.rounds.turn.iter_mut().for_each(|(_, began)| visit(began));
        self.admissions.iter_mut().for_each(|(aura, ..)| visit(aura));
        for resident in &mut self.entities {
            visit(&mut resident.serial);
            visit(&mut resident.died);
            if let Some(fight) = &mut resident.fight {
                visit(&mut fight.joined);
                fight.background_swing.iter_mut().for_each(|swing| visit(&mut swing.serial));
            }
            if let Some(action) = &mut resident.action {
                visit(&mut action.serial);
                action.item.iter_mut().for_each(&mut *visit);
            }
            for field in &mut resident.fields {
                visit(&mut field.serial);
                field.memory.iter_mut().for_each(|memory| memory.sheet.each_serial(visit));
            }
            resident.sheet.each_serial(visit);
        }
    }
}

impl Sheet {
    fn each_serial(&mut self, visit: &mut dyn FnMut(&mut u64)) {
        self.entries.items.iter_mut().for_each(|item| visit(&mut item.serial));
        for affect in &mut self.entries.affects {
            visit(&mut affect.serial);
            visit(&mut affect.turns_from);
            affect.memory.iter_mut().for_each(|memory| memory.sheet.each_serial(visit));
        }
    }

    /// Cuts what ties it to one zone, and numbers its items and affects on from `serial`.
    pub(super) fn renumber(&mut self, serial: &mut u64) {
        for item in &mut self.entries.items {
            *serial += 1;
            item.serial = *serial;
        }
        for affect in &mut self.entries.affects {
            *serial += 1;
            (affect.serial, affect.turns_from) = (*serial, *serial);
            affect.leave_zone();
            if let Some(memory) = &mut affect.memory {
                memory.sheet.renumber(serial);
            }
        }
    }
}
