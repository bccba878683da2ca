"""Learners that are trained by gradient. They need the `deep` extra."""
