"""Scenarios that each lean on one feature, to find the engine's slow corners."""
from typing import Any, Dict

import sim
from benchmarks.timing import CASES


def _party(**overrides: Any) -> sim.Scenario:
    """`both` goes to each side's character; other keys are paths with __ for a dot."""
    both = {
        f"characters.{name}.{key}": value
        for key, value in overrides.pop("both", {}).items()
        for name in ("kid", "ghoul")
    }
    return sim.load(
        CASES / "party.toml", {**both, **{key.replace("__", "."): v for key, v in overrides.items()}}
    )


def _skirmish(both: Dict[str, Any], **top: Any) -> sim.Scenario:
    changes = {
        f"characters.{name}.{key}": value for key, value in both.items() for name in ("guard", "raider")
    }
    return sim.load(CASES / "skirmish.toml", {**changes, **top})


def scenarios() -> Dict[str, sim.Scenario]:
    party = _party().table
    wolves = {"wolf": {**party["characters"]["kid"], "side": "wolves"}}
    hurts = {f"hurt{n}": {"exhaustion": "d4", "chance": 0.2} for n in range(20)}
    mend = {"mend": {"heals": list(hurts), "amount": "d2", "victims": "one"}}
    walk = {"system": "burnout", "characters": {"kid": {"count": 4, "grace": 4}}}
    monsters = {
        f"m{n}": {"side": "monsters", "ac": 8, "attack": {"exhaustion": "d4"}, "wounds": {"old": 8}}
        for n in range(50)
    }
    campaign = {
        "system": "burnout",
        "rules": {"cap": 20},
        "characters": {"kid": {**party["characters"]["kid"], "grace": 200, "build": None}, **monsters},
        "scenes": [{"rounds": 3, "cast": ["kid", name]} for name in monsters],
    }
    bleeding = {"attack.ongoing": {"exhaustion": "d2", "when": "fight"}}
    return {
        "party": _party(),
        "rolled initiative": _party(rules__initiative="rolled"),
        "weakest first": _party(both={"target": "weakest"}),
        "three sides": sim.load({**party, "characters": {**party["characters"], **wolves}}),
        "12 characters": _party(both={"count": 6}),
        "80 characters": _party(both={"count": 40}),
        "80, rolled initiative": _party(both={"count": 40}, rules__initiative="rolled"),
        "500 rounds, cap 1000": _party(rounds=500, rules__cap=1000, both={"attack.lethal": False}),
        "50 scenes": sim.load(campaign),
        "20 healable sources": sim.load(
            {**_party(both={"wounds": dict.fromkeys(hurts, "d2-1")}).table, "events": mend}
        ),
        "a draw among 20 events": sim.load(
            {**walk, "events": hurts, "scenes": [{"rounds": 30, "draw": dict.fromkeys(hurts, 1)}]}
        ),
        "ongoing wounds": _party(both=bleeding, rounds=None, scenes=[{"rounds": 40, "tags": "fight"}]),
        "exploding dice": _party(both={"attack.exhaustion": "d6!"}),
        "skirmish": _skirmish({}),
        "distance": _skirmish({}, rounds=None, scenes=[{"rounds": 30, "distance": 12}]),
        "blind bids": _skirmish({}, rules={"bids": "blind"}),
        "three actions": _skirmish({"tactic.actions": 3}),
        "hurry": _skirmish({"tactic.hurry": "d4"}),
    }
