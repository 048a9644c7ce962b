"""Al Masjid: its state, its view and its sentences."""
