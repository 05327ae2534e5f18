"""Measures and paths in a reader's words, for charts that will stand in a rule book."""
import re

PHRASES = {
    "rounds": "mean rounds until down",
    "median_rounds": "median rounds until down",
    "any_dead": "at least one dead",
    "wipe": "nobody left standing",
    "hp": "hit points",
    "fight_rounds": "mean rounds of fighting",
    "all_down": "everyone down",
}


def measure_words(measure: str) -> str:
    """`kid.dead@3` is "kid: dead, after round 3"."""
    parts = re.fullmatch(r"(?:(.+?)\.)?([a-z_]+)(?:@(.+))?", measure)
    name, kind, when = parts.groups("") if parts else (measure, "", "")
    words = ": ".join(filter(None, [name, PHRASES.get(kind, kind.replace("_", " "))]))
    return words + (f", after {'round ' * when.isdigit()}{when}" if when else "")


def path_words(path: str) -> str:
    """`characters.kid.age` is "kid age"."""
    *owner, key = re.split(r"\.(?! )", path.partition(".")[2] or path)
    return " ".join([*owner, key.replace("_", " ")])
