"""The rules of Frustration Rummy. "Ruling" numbers are those of docs/rules/rummy.md."""
