"""Contact sheets of sightings, as a picture or in the terminal."""

import io
import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageOps
from rich.color import Color
from rich.columns import Columns
from rich.console import Console
from rich.style import Style
from rich.text import Text

SHEET_PICTURES = 60
SHEET_COLUMNS = 6
TILE = 180
CAPTION = 24
TERMINAL_TILE = 24


def contact_sheet(jpegs: Sequence[bytes], captions: Sequence[object]) -> Image.Image:
    columns = min(len(jpegs), SHEET_COLUMNS)
    sheet = Image.new("RGB", (columns * TILE, math.ceil(len(jpegs) / columns) * (TILE + CAPTION)), "white")
    for index, (jpeg, caption) in enumerate(zip(jpegs, captions, strict=False)):
        left, top = index % columns * TILE, index // columns * (TILE + CAPTION)
        sheet.paste(_tile(jpeg, TILE - 4, "white"), (left + 2, top + 2))
        ImageDraw.Draw(sheet).text(
            (left + TILE / 2, top + TILE), str(caption), "black", anchor="ma", font_size=16
        )
    return sheet


def draw_in_terminal(jpegs: Sequence[bytes], captions: Sequence[object]) -> None:
    """Each character is two pixels: its upper half block, and the background below."""
    tiles = []
    for jpeg, caption in zip(jpegs, captions, strict=False):
        pixels, text = np.asarray(_tile(jpeg, TERMINAL_TILE, "black")).tolist(), Text()
        for upper_row, lower_row in zip(pixels[::2], pixels[1::2], strict=True):
            for upper, lower in zip(upper_row, lower_row, strict=True):
                text.append("\u2580", Style(color=Color.from_rgb(*upper), bgcolor=Color.from_rgb(*lower)))
            text.append("\n")
        tiles.append(text.append(str(caption).center(TERMINAL_TILE)))
    Console(stderr=True).print(Columns(tiles))


def _tile(jpeg: bytes, side: int, margin: str) -> Image.Image:
    return ImageOps.pad(Image.open(io.BytesIO(jpeg)), (side, side), color=margin)
