"""Picks the best method for a puzzle, and holds the tuned ones."""
