"""The scored categories of words. `open_class.readings` is the way in."""
