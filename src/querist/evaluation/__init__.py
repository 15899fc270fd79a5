"""Scoring the product, through its public verbs, on question-answer sets."""
