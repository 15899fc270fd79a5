"""Checked pairs made into multiple-choice, cloze and true/false items."""
