"""Named tactics, each told in a sentence."""
from typing import Any, Dict, NamedTuple


class Preset(NamedTuple):
    sentence: str
    keys: Dict[str, Any]


PRESETS = {
    "hoard": Preset("Spends nothing.", {}),
    "all-in": Preset("Puts all its energy into its first blow.", {"boost": "all"}),
    "flurry": Preset("Buys up to three extra actions a turn, and bids on nothing.", {"actions": 4}),
    "turtle": Preset("Never boosts, and dodges with all it has.", {"dodge": "all"}),
    "finisher": Preset("Saves its energy until one blow can drop the target.", {"boost": "finish"}),
    "mixed": Preset("Bids a d12 on each attack and a d8 on each dodge.", {"boost": "d12", "dodge": "d8"}),
    "duelist": Preset(
        "Dodges all that it can, and strikes hard only when one blow can drop the target.",
        {"boost": "finish", "dodge": "all"},
    ),
    "needler": Preset(
        "Boosts each attack by 3 and dodges all that it can, so that the enemy's dodges cost more.",
        {"boost": 3, "dodge": "all"},
    ),
    "ambusher": Preset(
        "Pays 2 each round to go first, dodges all that it can, and finishes when it can.",
        {"boost": "finish", "dodge": "all", "hurry": 2},
    ),
}
