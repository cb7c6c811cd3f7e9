//! Cutting a level into storeys, so that its plans do not hide one floor under another.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fragmind_nav::Area;

/// The lowest storey starts at the start of this range, and the highest ends at its end.
pub(super) const ALL_HEIGHTS: Range<f32> = f32::MIN..f32::MAX;

const MAX_STOREYS: usize = 3;
/// The level is sampled in vertical columns of this width.
const COLUMN_SIZE: f32 = 32.0;
/// Floors that are no further than this above each other count as one.
const MIN_HEADROOM: f32 = 72.0;
/// A cut goes this far under a floor, so that a jump on the floor below still counts for that one.
const CUT_DEPTH: i32 = 20;
/// A cut is made only if it uncovers a floor in more than one of this many columns.
const MAX_COLUMNS_PER_OVERLAP: usize = 14;

/// The heights of the floors in each column, by the column's x and y.
type Columns = BTreeMap<[i32; 2], BTreeSet<i32>>;

/// Returns the range of player origin heights of each storey, lowest first. The cuts are at the
/// heights that separate the most floors which lie over each other.
pub(super) fn find_storeys(floors: &[&Area]) -> Vec<Range<f32>> {
    let columns = sample_columns(floors);
    let mut overlaps = find_overlaps(&columns);
    let mut boundaries = vec![ALL_HEIGHTS.start, ALL_HEIGHTS.end];
    for _ in 1..MAX_STOREYS {
        let Some(cut) = best_cut(&overlaps) else {
            break;
        };
        if MAX_COLUMNS_PER_OVERLAP * overlaps_cut(&overlaps, cut) <= columns.len() {
            break;
        }
        overlaps.retain(|overlap| !overlap.contains(&cut));
        boundaries.push(cut);
    }
    boundaries.sort_by(f32::total_cmp);
    boundaries.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn sample_columns(floors: &[&Area]) -> Columns {
    let mut columns = Columns::new();
    for area in floors.iter().filter(|area| !area.is_water()) {
        let first = (area.floor().min / COLUMN_SIZE).ceil().as_ivec3();
        let last = (area.floor().max / COLUMN_SIZE).floor().as_ivec3();
        for x in first.x..=last.x {
            for y in first.y..=last.y {
                columns
                    .entry([x, y])
                    .or_default()
                    .insert(area.centre.z as i32);
            }
        }
    }
    columns
}

/// Returns, for each floor that covers another in some column, the heights between the two.
fn find_overlaps(columns: &Columns) -> Vec<Range<f32>> {
    let mut overlaps = Vec::new();
    for heights in columns.values() {
        for (&lower, &upper) in heights.iter().zip(heights.iter().skip(1)) {
            let overlap = lower as f32..upper as f32;
            if overlap.end - overlap.start > MIN_HEADROOM {
                overlaps.push(overlap);
            }
        }
    }
    overlaps
}

fn best_cut(overlaps: &[Range<f32>]) -> Option<f32> {
    let candidates: BTreeSet<i32> = overlaps
        .iter()
        .map(|overlap| overlap.end as i32 - CUT_DEPTH)
        .collect();
    candidates
        .into_iter()
        .map(|height| height as f32)
        .max_by_key(|&height| overlaps_cut(overlaps, height))
}

fn overlaps_cut(overlaps: &[Range<f32>], height: f32) -> usize {
    overlaps
        .iter()
        .filter(|overlap| overlap.contains(&height))
        .count()
}
