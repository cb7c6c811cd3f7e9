//! Gathers what will not work in a map as its author meant it.

use fragmind_support::text::printable;

use super::Map;
use crate::entities;

const MAX_LISTED_FAULTS: usize = 12;

impl Map {
    /// Lists what the map will not do as its author meant, one sentence each.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for fault in self.geometry_and_entity_faults() {
            faults.push(printable(&format!("{}: {fault}", self.source)));
        }
        if let Some(file) = &self.waypoints {
            for fault in &file.faults {
                faults.push(printable(&format!("{}: {fault}", file.source)));
            }
        }

        // A single extra fault takes no more room than the line that would count it.
        let excess = faults.len().saturating_sub(MAX_LISTED_FAULTS);
        if excess > 1 {
            faults.truncate(MAX_LISTED_FAULTS);
            faults.push(format!("{excess} more faults are not listed"));
        }
        faults
    }

    fn geometry_and_entity_faults(&self) -> Vec<String> {
        let mut faults = self.data.faults.clone();
        let unplayed = entities::unplayed_classes(self.entities());
        if !unplayed.is_empty() {
            let classes: Vec<String> = unplayed
                .iter()
                .map(|(class, count)| format!("{class} ({count})"))
                .collect();
            faults.push(format!(
                "these look like spawn points or objectives, and are not played: {}",
                classes.join(", ")
            ));
        }
        if self.format().is_editable() {
            faults.extend(entities::map_faults(&self.data));
        }
        faults
    }
}
