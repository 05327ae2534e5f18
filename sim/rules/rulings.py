"""What this project had to decide, as sentences for reports. These are the ones that both games share."""
from typing import Iterator, NamedTuple, Optional, Tuple

from sim.rules.fields import Keyword
from sim.rules.schema import Spec

RULING = "Ruling"  # the published text is silent or unclear
OURS = "Ours"  # the sources do not give it at all
HOUSE_RULE = "House rule"
TACTIC = "Tactic"


class Ruling(NamedTuple):
    mark: str
    text: str
    key: Optional[str] = None  # under [rules], if a key flips it
    others: Tuple[str, ...] = ()  # the readings not in force


def flippable(key: str, chosen: Keyword, *texts: str, mark: str = RULING) -> Ruling:
    """There is a text for each of the keyword's readings, in their order."""
    readings = list(type(chosen).__members__.values())
    others = tuple(reading.value for reading in readings if reading is not chosen)
    return Ruling(mark, texts[readings.index(chosen)], key, others)


def has_fight(spec: Spec) -> bool:
    return len(spec.sides) > 1 and any(cause.side for _, cause in spec.causes())


def shared_rulings(spec: Spec) -> Iterator[Ruling]:
    yield Ruling(
        RULING, "Attacks and harmful events pass over the unconscious, who may wake if healed or rested."
    )
    if spec.scenes:
        yield Ruling(OURS, "Scenes stand in for the game master, and wounds carry over from one to the next.")
    if len(spec.sides) > 1:
        yield Ruling(OURS, "A fight is over if a round opens with fewer than two sides standing.")
    if has_fight(spec):
        armed = {path[1] for path, cause in spec.causes() if cause.side}
        styles = {name: sheet.target.value for name, sheet in spec.characters.items() if name in armed}
        chosen = "; ".join(f"{name}: {style}" for name, style in styles.items())
        alike = len(set(styles.values())) == 1
        yield Ruling(
            OURS, f"Each action picks a target anew ({next(iter(styles.values())) if alike else chosen})."
        )
