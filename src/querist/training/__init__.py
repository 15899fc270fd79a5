"""Training, from question-answer sets to model folders. Needs the `train` extra."""
