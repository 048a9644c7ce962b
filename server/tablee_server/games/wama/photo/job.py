"""What the server hands to a worker."""

from tablee_events.wama.edition import Edition
from tablee_server.games.wama.photo.reading import PhotoReading


def read_photo(content: bytes, edition: Edition) -> PhotoReading:
    # Imported here, so that only workers load the image libraries.
    from tablee_server.games.wama.photo.reader import read

    return read(content, edition)
