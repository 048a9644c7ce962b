"""The print engine, which knows no game.

A box lists its `parts`. `plan` lays them on sheets, which is arithmetic and takes milliseconds.
Then WeasyPrint draws each distinct face once (`typesetting`), and `pdf` stamps the faces wherever
the sheets want them. A back, a banknote or a second set therefore costs next to nothing.
"""
