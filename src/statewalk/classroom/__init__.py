"""Lessons, questions for learners, and checks of their heuristics."""
