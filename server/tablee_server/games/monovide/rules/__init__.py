"""The rules of Monovide. "Ruling" numbers are those of docs/rules/monovide.md."""
