"""The rules of 7 familles. "Ruling" numbers are those of docs/rules/familles.md."""
