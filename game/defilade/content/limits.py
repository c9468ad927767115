"""How much input is too much. Each is checked before the memory is spent."""

MB = 1024 * 1024

MOST_TILES_A_SIDE = 1024
MOST_SOLDIERS = 4000
MOST_TRAPS = 1000  # on one map, with every mine of its minefields
MOST_DENSITY = 25  # mines to 100 m², which is one a tile
MOST_CORNERS = 100  # of a minefield
MOST_DEPTH = 64
MOST_UNPACKED = 512 * MB

# Text takes many times its size once it is parsed, so one file may hold far less than a whole mod.
MOST_TOML = 4 * MB
MOST_TILED = 64 * MB
MOST_SOUND = 8 * MB
MOST_SOUND_SECONDS = 10
MOST_PROBLEMS = 200  # then reading stops, since finding the nearest name for each takes time
MOST_FILES = 20_000
MOST_ELEMENTS = 300_000
MOST_DISTINCT_TILES = 100_000

SMALLEST_BATTLE = 16  # tiles a side

MOST_MODIFIERS = 1000  # in all the content
MOST_SPOTTING_MODIFIERS = 60  # of those, with a condition: the spotting kernel has a bit for each
MOST_EVENTS = 200  # in one scenario
MOST_ACTIONS = 50  # of one event
MOST_ARRIVALS = 2000  # men, by the events of one scenario
