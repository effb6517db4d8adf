"""A point in feedback, whose rounded coordinates all have one number of places."""

from tracer.maths.rounding import places_to_tell
from tracer.model.prose import Amount, Coordinates, Prose, joined


def evenly(point: Coordinates, usual: int) -> Prose:
    """Where one coordinate needs more than the `usual` places to be told from a rival, they all get them."""
    values = [value for value in point.values if value]
    places = max(places_to_tell(value.number, value.rivals, usual) for value in values)
    if len(values) == 1 or places == max(places_to_tell(value.number, (), usual) for value in values):
        return (point,)
    return ("(", *joined([Amount(value, "about", places) if value else "…" for value in point.values], ", "), ")")
