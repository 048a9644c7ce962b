"""The rules of Al Masjid. "Ruling" numbers are those of docs/rules/al-masjid.md."""
