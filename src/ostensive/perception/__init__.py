"""Frames to vectors, and audio to text."""
