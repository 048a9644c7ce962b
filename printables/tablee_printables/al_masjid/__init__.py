"""Our edition of Al Masjid. It is model-written, and is not the publisher's."""
