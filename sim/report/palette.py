"""Colours that colour-blind readers can tell apart, from Okabe and Ito's set."""

BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY = "#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9"
BLACK, GREY = "#222222", "#888888"
COLOURS = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, BLACK, SKY)

# From light to dark, so that they keep their order in grey print.
STATE_COLOURS = {
    "standing": "#d3e9f7",
    "fresh": "#d3e9f7",
    "stagger": "#f5d76e",
    "crawl": ORANGE,
    "drag": VERMILION,
    "unconscious": "#00578a",
    "dead": "#111111",
}
