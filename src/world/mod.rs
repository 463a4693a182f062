//! A map's world, whatever file it came from.
