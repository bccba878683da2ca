"""Claims to beliefs to answers, without I/O."""
