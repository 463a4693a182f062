//! Cuts a sorted list of weighted outcomes into quantile slices, one for each face of the dice.

/// The items in one slice: each one's index, and how much of the total weight it has in this slice.
pub type Slice = Vec<(usize, f64)>;

/// Cuts the items, in order, into slices whose weights are in proportion to `sizes`. An item that lies
/// across a boundary is split between the slices.
pub fn quantile_slices(weights: &[f64], sizes: &[f64]) -> Vec<Slice> {
    let total_weight: f64 = weights.iter().sum();
    let total_size: f64 = sizes.iter().sum();
    let (mut item, mut item_left) = (0, weights[0] / total_weight);
    let mut slices = Vec::new();
    for &size in sizes {
        let (mut slice, mut room) = (Vec::new(), size / total_size);
        loop {
            slice.push((item, item_left.min(room)));
            if item_left > room || item + 1 == weights.len() {
                item_left = (item_left - room).max(0.0);
                break;
            }
            room -= item_left;
            item += 1;
            item_left = weights[item] / total_weight;
        }
        slices.push(slice);
    }
    slices
}
