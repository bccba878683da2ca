"""Still pictures, however they were saved, as upright RGB."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from ostensive import limits
from ostensive.errors import InputError, LimitError, missing_extra
from ostensive.media.frames import LARGE_SIDE, Frame, Picture, resize
from ostensive.media.sources import Source, open_source

# Pillow would hand some other formats, such as EPS, to outside programs.
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM", "AVIF", "JPEG2000")
HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1")
SIDEWAYS_ORIENTATIONS = (5, 6, 7, 8)
# Stored crops are encoded again when the encoder changes; quality 75 costs points of accuracy.
JPEG_QUALITY = 95


class NotAStillPicture(InputError):
    """The file may yet be a video."""


def read_picture(source: Source) -> Picture:
    return open_picture(source).pixels


def open_picture(source: Source) -> Frame:
    """Of a large JPEG, only the header is read. It is later decoded at no more than the size that is asked for."""
    with _opened(source) as image:
        if image.format == "GIF" and getattr(image, "is_animated", False):
            raise NotAStillPicture(f"{source} is an animation, not a still picture")
        _check_size(image.size, source)
        is_jpeg = image.format in ("JPEG", "MPO")
        sideways = is_jpeg and image.getexif().get(ExifTags.Base.Orientation) in SIDEWAYS_ORIENTATIONS
        stored_width, stored_height = image.size
        if not is_jpeg or max(image.size) < LARGE_SIDE:
            return Frame.of(_upright_rgb(image))

    @lru_cache(maxsize=1)
    def decode(shrink: int) -> Picture:
        with _opened(source) as image:
            image.draft(None, (stored_width // shrink, stored_height // shrink))
            return _upright_rgb(image)

    size = (stored_height, stored_width) if sideways else (stored_width, stored_height)

    def render(width: int, height: int) -> Picture:
        room = min(size[0] // width, size[1] // height)
        return resize(decode(next((shrink for shrink in (8, 4, 2) if shrink <= room), 1)), width, height)

    return Frame(size, render)


def picture_from_image(image: Image.Image) -> Picture:
    _check_size(image.size, "the image")
    with _decoding("the image"):
        return _upright_rgb(image)


def picture_from_array(array: np.ndarray) -> Picture:
    """Grey, RGB or RGBA, as 8 or 16 bits, or as floats from 0 to 1."""
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    if not array.size or not (array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4))):
        raise InputError(f"a picture array has the shape (height, width, 3), not {array.shape}")
    _check_size((array.shape[1], array.shape[0]), "the array")
    array = _eight_bits(array)
    if array.ndim == 3 and array.shape[2] == 3:
        return np.ascontiguousarray(array)
    return _upright_rgb(Image.fromarray(array))


def to_jpeg(picture: Picture) -> bytes:
    buffer = io.BytesIO()
    Image.fromarray(picture).save(buffer, "JPEG", quality=JPEG_QUALITY, subsampling=0)
    return buffer.getvalue()


@contextmanager
def _opened(source: Source) -> Iterator[Image.Image]:
    with open_source(source) as file, _decoding(source):
        is_heic = file.read(12)[4:] in HEIC_BRANDS
        try:
            image = Image.open(file, formats=(*FORMATS, _heic_format()) if is_heic else FORMATS)
        except UnidentifiedImageError:
            raise NotAStillPicture(f"{source} is not a picture, or its header is damaged") from None
        yield image


@contextmanager
def _decoding(source: object) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise LimitError(f"{source} is past the limit of {limits.PICTURE_PIXELS:,} pixels") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"{source} is a damaged picture: {error}") from None


@cache
def _heic_format() -> str:
    try:
        import pillow_heif
    except ImportError:
        raise missing_extra("A HEIC picture", "heic") from None
    pillow_heif.register_heif_opener()
    return "HEIF"


def _check_size(size: tuple[int, int], source: object) -> None:
    width, height = size
    if width * height > limits.PICTURE_PIXELS:
        raise LimitError(f"{source} is {width}x{height}, past the limit of {limits.PICTURE_PIXELS:,} pixels")
    if not width * height:
        raise InputError(f"{source} has no pixels")


def _upright_rgb(image: Image.Image) -> Picture:
    # A TIFF is turned as it loads, and only then drops its orientation tag.
    image.load()
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image)
        image = Image.fromarray(_eight_bits(values.astype(np.uint16) if values.max() > 255 else values))
    elif image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    elif image.has_transparency_data:
        # Fully transparent pixels can hide any colour.
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image if image.mode == "RGB" else image.convert("RGB"))


def _eight_bits(values: np.ndarray) -> Picture:
    if values.dtype == np.uint8:
        return values
    if values.dtype.kind not in "buif":
        raise InputError(f"a picture array holds numbers, not {values.dtype}")
    if values.dtype.kind == "u" and values.dtype.itemsize == 2:
        return (values >> 8).astype(np.uint8)
    low, high = values.min(), values.max()
    if not 0 <= low <= high <= 255:
        raise InputError(f"pixel values run from 0 to 255 (or 0 to 1 as floats), not from {low} to {high}")
    return np.rint(values * 255.0 if values.dtype.kind in "bf" and high <= 1 else values).astype(np.uint8)
