"""Watching a run of frames: what is in view, and what came and went."""
