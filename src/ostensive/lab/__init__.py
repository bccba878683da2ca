"""Data sets, protocols, metrics and reports for the three papers."""
