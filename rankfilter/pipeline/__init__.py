"""gather -> dedupe -> rules -> embed -> judge -> decide. `run.py` runs them in that order."""
