"""What players see and read of Al Masjid."""
