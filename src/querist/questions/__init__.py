"""Stage two: a question for each answer."""
