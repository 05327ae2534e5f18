"""Bad input gets a message that names the file, the key and the mend."""
import resource
from pathlib import Path

import pytest

import sim
from tests.helpers import burn_up, burnout, command, refusal

BAD_FILES = sorted((Path(__file__).parent / "bad-input").glob("*.toml"))


@pytest.mark.parametrize("path", BAD_FILES, ids=lambda path: path.stem)
def test_each_bad_file_names_its_fault(path):
    message = refusal(path)
    assert message.startswith(str(path))
    assert path.read_text().splitlines()[0].partition("must name: ")[2] in message.replace(str(path), "")


@pytest.mark.parametrize(
    "content, words",
    [
        (b"", "is empty"),
        ('title = "Zoë"'.encode("cp1252"), "UTF-8"),
        ('system = "burnout"'.encode("utf-16"), "UTF-8"),
        ("\nsystem = “burnout”".encode(), "line 2"),
        ("system = “burnout”".encode(), "curly quotes"),
        (b"chance = 50%", "in quotes"),
        (b"lethal = True", "lower case"),
        (b"lethal = yes", "true or false"),
        (b"```toml", "Markdown"),
        (b"[characters.old man]", "name with spaces"),
        (b"a = 1\na = 2", "Keep one"),
        (b'sytem = "burnout"', '"sytem"'),
        (b"a = " + b"[" * 4000 + b"]" * 4000, "nested"),
        (b"a" + b".a" * 50 + b" = 1", "nested"),
        (b"#\n" * 600_000, "limit"),
    ],
    ids=lambda given: str(given)[:30],
)
def test_a_file_that_cannot_be_read(content, words):
    Path("mine.toml").write_bytes(content)
    assert refusal("mine.toml").startswith("mine.toml: ") and words in refusal("mine.toml")


def test_a_folder_or_a_misspelt_name():
    assert "is a folder" in refusal(".") and 'Did you mean "knife"?' in refusal("knfe")


@pytest.mark.parametrize(
    "name, override, words",
    [
        ("knife", "rules.cpa=1", 'Did you mean "cap"?'),
        ("knife", "characters.kidd.age=9", 'Did you mean "kid"?'),
        ("vest", "scenes.gunfir.rounds=9", 'Did you mean "gunfire"?'),
        ("knife", "cap=100", "Did you mean rules.cap?"),
        ("knife", "rules.cap", "equals sign"),
        ("knife", "rules.cap.x=1", "single value"),
        ("knife", "rules.cap=true", "not a whole number"),
        ("knife", "rules.cap=nan", "not a whole number"),
        ("knife", "rules.cap=20.5", "not a whole number"),
        ("knife", "rules.tie=die", 'Did you mean "dies"?'),
        ("knife", "rules.stages=17,14,11", "rising"),
        ("knife", "rules.death_die=100", 'Did you mean "d100"?'),
        ("knife", "rules.cap=1.000", "not a whole number"),
        ("knife", "rules.cap=20000", "Give a death_die"),
        ("knife", "events.stab.exhaustion=1-6", "range or a subtraction"),
        ("knife", "goals.x=kid.dead = 50% ± 1", "alike"),
        ("vest", "events.stab.type=bullit", '"bullit" is nearly "bullet"'),
        ("knife", "rules.bids=open", "key of Burn Up"),
        ("knife", "events.stab.who=kdi", 'Did you mean "kid"?'),
        ("knife", "events.stab.check=perception", "needs a difficulty"),
        ("knife", "events.stab.heals=stab", "two events"),
        ("knife", "goals.x=kid.daed<=1%", 'Did you mean "dead"?'),
        ("knife", "goals.x=kid.dead<=10", "0% to 100%"),
        ("knife", "goals.x=kid.dead@41<=1%", "only 40 rounds"),
        ("knife", "goals.x=kid.wins>=1%", "party.wins"),
        ("vest", "rounds=5", "[[scenes]]"),
        ("vest", "characters.cop.armor.stops=bulet", '"bulet" is nearly "bullet"'),
        ("vest", "events.stab.type=Bullet", '"Bullet" is nearly "bullet"'),
        ("adventure", "scenes.way out.tags=runing", '"running" is nearly "runing"'),
        ("adventure", "characters.mo.side=kid", '"kid" is nearly "kids"'),
        ("adventure", 'events.collapse={source="bite",ongoing={exhaustion=1,when="running"}}', "one line"),
        ("knight", "characters.knight.armor.factor=0.25", "25% or 0.25%"),
        ("knight", "characters.knight.armor.weight=115", "carrying"),
        ("knight", "characters.bandit.armor.weight=101", "carrying"),
        ("knight", "characters.knight.age=9", 'wounds = "burnout"'),
        ("knight", "characters.knight.ac=9", "key of the Burnout Bar"),
        ("knight", "characters.knight.tactic=horde", 'Did you mean "hoard"?'),
        ("knight", "characters.knight.tactic.dodge=finish", '"all"'),
    ],
)
def test_a_bad_override(name, override, words):
    assert words in refusal(name, [override])


@pytest.mark.parametrize("values", ["0.1..0.5:10%", "10,000", "d4-d12", "1,,2", "1..x", "0.1..0.5"])
def test_values_that_could_be_read_two_ways(values):
    with pytest.raises(sim.InputError, match="events.stab.exhaustion"):
        sim.load("knife").axes(f"events.stab.exhaustion={values}")


def test_a_key_cannot_be_both_set_and_varied():
    pinned = sim.load("ages", ["characters.kid.age=9"])
    assert [axis.paths for axis in pinned.axes()] == [("events.stab.exhaustion",)]
    with pytest.raises(sim.InputError, match="both set and varied"):
        pinned.axes('characters."kid".age=7,8')


def test_sizes_that_only_add_up_to_too_much():
    events = {f"event{number}": {} for number in range(300)}
    assert "pairs" in refusal(burnout({"kid": {"count": 200}}, events=events))
    assert "times rounds" in refusal(burnout({f"kid{number}": {} for number in range(200)}, rounds=10_000))


def test_all_mistakes_at_once_and_no_echoes():
    characters = {"kid": {"aeg": 9, "count": 1.5}, "dog": {"side": "dogs", "attack": {"exhaustion": "d6+"}}}
    scenes = [{"events": "stabb", "cast": "kdi"}]
    lines = refusal(burnout(characters, events={"stab": {"chance": 2}}, scenes=scenes)).splitlines()
    assert [line.split(": ")[1] for line in lines] == [
        *("characters.kid.count", "characters.kid", "characters.dog.attack.exhaustion"),
        *("events.stab.chance", "scenes.1.cast", "scenes.1.events"),
    ]
    assert len(refusal("knight", ["characters.knight.tactic=horde"]).splitlines()) == 1


def test_a_name_that_is_a_character_and_a_larger_side_is_ambiguous():
    characters = {"knight": {"side": "knight"}, "squire": {"side": "knight"}}
    assert "could mean either" in refusal(burn_up(characters, scenes=[{"cast": "knight"}]))


def test_sides_that_are_merely_alike_are_allowed():
    sides = ["rats", "bats", "team a", "team b", "side1", "side12", "legion i", "legion ii"]
    assert sim.load(burnout({f"of {side}": {"side": side} for side in sides})).spec.sides == sides


@pytest.mark.parametrize(
    "name, override, words",
    [
        ("vest", "characters.cop.armor.stops=fire", 'nothing deals the type "fire"'),
        ("adventure", "scenes.way out.tags=none", 'no scene has "running"'),
        ("vest", "scenes.knife.events=none", "events.stab: is in no scene"),
        ("vest", "characters.cop.armor.stops=pullet", 'Did you mean "bullet"?'),
        ("vest", "scenes.knife.tags=walking", "no ongoing wound"),
        ("knife", "events.stab.exhaustion=-3", "never above 0"),
        ("knife", "rounds=1", "goals.a fighting chance"),
        ("duel", "characters.blue.side=red", "never meets an enemy"),
        ("burn-up-on-the-bar", "rules.wounds=hit-points", "not used under hit points"),
    ],
)
def test_what_can_have_no_effect_is_pointed_out(name, override, words):
    assert words in " ".join(sim.text(sim.run(sim.load(name, [override]), runs=10)).split())


@pytest.mark.parametrize("name", sim.shipped())
def test_shipped_scenarios_are_clean(name):
    assert sim.load(name).notes == [] and sim.shipped()[name].read_text(encoding="utf-8").startswith("#")


@pytest.mark.parametrize(
    "words",
    [
        ["run", "knife", "--set", "characters.kid.count=201"],
        ["run", "knife", "--set", "rounds=10001"],
        ["run", "knife", "--set", "events.stab.exhaustion=100d10000"],
        ["run", "knife", "--runs", "1e11"],
        ["run", "knife", "--precision", "0"],
        ["run", "skirmish", "--method", "exact"],
        ["sweep", "knife", "--vary", "rules.cap=1..1000", "--vary", "rounds=1..1000"],
        ["sweep", "knife", "--vary", "rules.cap=1..999999999999"],
        ["sweep", "knife", "--vary", "characters.kid.age=7..15"],
        ["tactics", "burn-up-duel", "--perfect", "--set", "characters.red.scores.energy=4000"],
    ],
    ids=" ".join,
)
def test_past_a_limit_the_command_refuses_in_little_memory_and_writes_nothing(words):
    done = command(*words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 ** 30, 2 ** 30)))
    assert (done.returncode, done.stdout, list(Path().iterdir())) == (2, "", [])
    assert done.stderr and "Traceback" not in done.stderr


def test_a_broken_attack_hides_no_misspelt_event():
    said = refusal(burnout({"kid": {"attack": "d6"}}, events={"stairs": {}}, scenes=[{"events": "stair"}]))
    assert "characters.kid.attack" in said and 'Did you mean "stairs"' in said


def test_a_path_without_its_table():
    assert "Did you mean characters.kid.age?" in refusal("knife", ["kid.age=9"])
