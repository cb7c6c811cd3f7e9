//! The rule by which bots vote: only once the people have decided, and then as they have.
//!
//! A server counts bots as voters, so bots that never voted would block every vote.

/// Returns whether more than half of the `people` have voted for something.
pub(crate) fn is_majority(votes: usize, people: usize) -> bool {
    people > 0 && 2 * votes > people
}
