//! The least that a rout costs. However little fighting there was, a routed side leaves some of its own behind.

use super::state::SideState;

/// Brings a routed side's losses up to the `least` share of its heads, rounded up to a whole unit.
/// It is not inlined, so that the loop of iterations stays small.
#[inline(never)]
pub fn leave_behind(force: &mut SideState, least: f64) {
    let stragglers = (least * force.entered).ceil() - force.dead();
    if stragglers > 0.0 {
        force.survivors.remove_in_proportion(stragglers);
        force.heads = force.survivors.sum();
    }
}
