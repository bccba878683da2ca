"""Every limit on input. Past one, the input is refused with a `LimitError` before any real work."""

PICTURE_PIXELS = 64_000_000
VIDEO_FRAME_PIXELS = 9_500_000
# One lesson or one recognition. `watch` takes video of any length.
CLIP_SECONDS = 600
AUDIO_SECONDS = 120
LABEL_CHARACTERS = 200
TURN_CHARACTERS = 2_000
SENTENCE_WORDS = 60
UPLOAD_BYTES = 64 * 2**20
# The body of a request that uploads no file.
REQUEST_TEXT_BYTES = 2**20
LIVE_FRAME_BYTES = 8 * 2**20
LIVE_STREAMS = 16
ARCHIVE_ROW_BYTES = 16 * 2**20
# Unknown sightings that wait for a name, per kind. Past it, old ones make room.
INBOX_SIGHTINGS = 500
