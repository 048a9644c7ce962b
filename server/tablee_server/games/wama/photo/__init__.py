"""Reads a WAMA tree from one photo of its printed cards.

`reader` goes through the steps: open the picture (`opening`), read the QR codes (`scanning`), undo
the perspective (`tabletop`), look for cards whose code was missed (`lookalikes`), find the tree
that best explains where the cards lie (`growing`), and tell it from its neighbours (`sorting`).
The serving process imports only `job` and `reading`.
"""
