"""A person playing: history, hints, races, records and saved games."""
