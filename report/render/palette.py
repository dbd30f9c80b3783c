"""Colours for olcut's own figures: Okabe and Ito's, which the colour-blind can tell apart.

An author's figures keep matplotlib's colours, since the prose may call them by name.
"""

INK = "#22252a"
MUTED = "#5d636c"
ACCENT = "#00629b"
RULE = "#c9ccd1"
GREY = "#8a8f97"  # 3:1 against both a light and a dark page

BLUE, VERMILION, GREEN, PURPLE = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
ORANGE, SKY = "#e69f00", "#56b4e9"
COLOURS = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY)
