"""The benchmark's games, solved with icepool in the quickest form that we have found for each."""
