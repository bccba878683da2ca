"""One interaction: who speaks, what they show and what they say, taken into both tracks at once."""
