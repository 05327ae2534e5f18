"""Small random scenarios that mix every feature of both games."""
import random

AMOUNTS = [0, 1, 3, "d2", "d3", "d4-2", "2d2", "2d3kh1"]


def some(rng, **choices):
    """Each key about half the time, with one of its choices."""
    return {key: rng.choice(values) for key, values in choices.items() if rng.random() < 0.5}


def generate(seed):
    rng = random.Random(seed)
    game = ["burnout", "burn-up", "both"][seed % 3]
    sides = rng.choice([["a"], ["a", "a"], ["a", "b"], ["a", "b"], ["a", "a", "b"], ["a", "b", "c"]])
    characters = {f"c{number}": _character(rng, game, side) for number, side in enumerate(sides)}
    events = {name: _event(rng, game, list(characters)) for name in ("fall", "bite")}
    if game != "burn-up":
        events["mend"] = {
            "heals": rng.choice(["fall", ["bite", "fall"]]),
            **some(rng, amount=AMOUNTS, victims=["one"]),
        }
    scenes = [
        _scene(rng, game, list(characters), list(events), rest)
        for rest in ("nap", rng.choice(["sit", "sleep"]))
    ]
    if game != "burnout" and len(sides) > 2:  # or some would be too large to solve
        scenes[0]["rounds"] = 1
    system = "burnout" if game == "burnout" else "burn-up"
    return {
        "system": system,
        "rules": _rules(rng, game),
        "characters": characters,
        "events": events,
        "scenes": scenes,
    }


def _rules(rng, game):
    rules = (
        some(rng, initiative=["listed"])
        if game == "burnout"
        else some(rng, bids=["blind"], bid_limit=[2], threshold=["subtracts"], least_damage=[1])
    )
    if game != "burn-up":
        rules.update(
            cap=rng.choice([4, 7]),
            **some(rng, tie=["survives"], death_roll=["after"], stops_fighting=["crawl"], death_die=["2d6"]),
        )
    return {**rules, "wounds": "burnout"} if game == "both" else rules


def _harm(rng):
    return some(rng, lethal=[True, False], type=["claw", "bullet"])


def _character(rng, game, side):
    sheet = {"side": side, **some(rng, target=["first", "weakest", "strongest"])}
    armor = {}
    if game != "burn-up":
        sheet.update(some(rng, grace=[-1, 2, 125], wounds=[{"fall": "d2"}, {"old": 5}]))
        armor = some(rng, stops=["claw"])
    if game == "burnout":
        attack = {"exhaustion": rng.choice(AMOUNTS), **_harm(rng), **some(rng, bonus=[3], effort=[1])}
        return {**sheet, "armor": armor, "attack": attack, **some(rng, ac=[5, 14])}
    bids = [0, 1, "d2", "all"]
    sheet["tactic"] = some(
        rng, boost=[*bids, "finish"], dodge=bids, hurry=[1, "d2-1"], actions=[2], reserve=[3], resist=bids
    )
    sheet["abilities"] = {
        "toughness": rng.choice([2, 4, "d2+1"]),
        "luck": rng.choice([1, 2]),
        **some(rng, agility=[21]),
    }
    if rng.random() < 0.85:
        sheet["weapon"] = {"damage": rng.choice([2, 4, "d2+1"]), **some(rng, range=[3], accuracy=[-1, 1])}
        sheet["weapon"].update(_harm(rng) if game == "both" else {})
    return {**sheet, "armor": {**armor, **some(rng, threshold=[2], factor=[50], restriction=[1])}}


def _event(rng, game, names):
    event = some(rng, who=names, victims=["one"], chance=[0.3, 0.123456789])
    amount = {"burnout": "exhaustion", "burn-up": "damage", "both": rng.choice(["exhaustion", "damage"])}[
        game
    ]
    checks = [{"check": "will", "difficulty": "d2+29"}] if game != "burnout" else []
    if game != "burn-up":
        checks += [
            {"check": "run"},
            {"check": "exhaustion", "exhaustion_if_passed": 1},
            {"check": "perception", "difficulty": 10},
        ]
        event.update(_harm(rng), **some(rng, ongoing=[{"exhaustion": "d2", "when": "walking"}]))
    return {**event, amount: rng.choice(AMOUNTS), **rng.choice([{}, *checks])}


def _scene(rng, game, names, events, rest):
    scene = {"rounds": rng.choice([1, 2]), "events": rng.sample(events, rng.choice([0, 1, 2]))}
    scene.update(some(rng, cast=[names[:2], names], draw=[{"fall": 2, "bite": 1}], tags=["walking"]))
    return scene if game == "burnout" else {**scene, **some(rng, rest=[rest], distance=[6])}
