"""Stage one: the answers that people would ask about."""
