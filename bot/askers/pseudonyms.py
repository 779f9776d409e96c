"""Names that experts can tell askers apart by. They are random, so they reveal nothing."""

import secrets

_COLOURS = ("Amber", "Azure", "Bronze", "Cobalt", "Copper", "Coral", "Crimson", "Golden", "Indigo", "Silver", "Teal")
_THINGS = ("Acorn", "Beacon", "Canyon", "Comet", "Harbour", "Island", "Lantern", "Maple", "Meadow", "Orchard", "Pebble")


def new_pseudonym() -> str:
    return f"{secrets.choice(_COLOURS)} {secrets.choice(_THINGS)} {100 + secrets.randbelow(900)}"
