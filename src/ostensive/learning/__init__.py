"""Vectors to labels: learners, rejectors and replay memories."""
