"""The rules of WAMA. "Ruling" numbers are those of docs/rules/wama.md."""
