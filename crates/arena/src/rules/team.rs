use super::Rules;

/// Red against blue, each team scoring what its players do.
pub(super) struct TeamDeathmatch;

impl Rules for TeamDeathmatch {
    fn usual_score_limit(&self) -> Option<i32> {
        Some(50)
    }
}
