"""The verbs, and the one place where the vision and knowledge tracks meet."""
