"""Files, cameras and streams as upright RGB frames with times, and audio as samples."""
