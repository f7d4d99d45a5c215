"""The stages of a run, which `run.py` orders: gather -> dedupe -> rules -> embed -> judge -> decide."""
