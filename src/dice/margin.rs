//! The margin of a sampled figure: half of its 95% confidence interval.

/// The normal quantile of a 95% interval.
pub const Z: f64 = 1.959_963_984_540_054;

/// The margin of the mean of `trials` values with this variance, by Student's t. Its quantile is from the
/// series in Abramowitz and Stegun 26.7.5, which is within 1% from 5 trials on.
pub fn margin_of_mean(variance: f64, trials: f64) -> f64 {
    if trials < 2.0 {
        return f64::INFINITY;
    }
    let (freedom, zz) = (trials - 1.0, Z * Z);
    let first_term = (zz + 1.0) / (4.0 * freedom);
    let second_term = ((5.0 * zz + 16.0) * zz + 3.0) / (96.0 * freedom * freedom);
    let third_term = (((3.0 * zz + 19.0) * zz + 17.0) * zz - 15.0) / (384.0 * freedom * freedom * freedom);
    let t = Z * (1.0 + first_term + second_term + third_term);
    t * (variance.max(0.0) / freedom).sqrt()
}

/// The greatest chance that a result may have, by Wilson's interval, if it came up in none of the trials. Trials that
/// all agree may have missed such a result, so no sampled figure has a margin of 0.
pub fn unseen_chance(trials: f64) -> f64 {
    Z * Z / (trials + Z * Z)
}

/// The margin of a mean in a report, which is never 0.
pub fn reported_margin(variance: f64, trials: f64) -> f64 {
    margin_of_mean(variance, trials).max(unseen_chance(trials))
}
