"""Stage three: whether a pair is worth keeping, and why not."""
