"""The memory on disk: all SQL and migrations."""
