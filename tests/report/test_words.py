import pytest

from sim.report.words import measure_words, path_words


@pytest.mark.parametrize(
    "measure, words",
    [
        ("kid.dead@3", "kid: dead, after round 3"),
        ("kids.any_dead", "kids: at least one dead"),
        ("fight_rounds", "mean rounds of fighting"),
        ("Zoë J. @home.dead@v1.2", "Zoë J. @home: dead, after v1.2"),
    ],
)
def test_measures(measure, words):
    assert measure_words(measure) == words


def test_paths():
    paths = ["rounds", "rules.death_die", "characters._Dr. No.attack.bonus"]
    assert list(map(path_words, paths)) == ["rounds", "death die", "_Dr. No attack bonus"]
