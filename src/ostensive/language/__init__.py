"""Text to meaning, and meaning to replies."""
