"""Al Masjid: its edition, its sums and its events."""
