import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sim


def chances(text):
    return sim.dice(text).to_json()["chances"]


@pytest.mark.parametrize(
    "text, mean", [("4d6dl1", 12.2446), ("2d20kh1", 13.825), ("d6!", 4.2), ("d%", 50.5), ("2d6+1", 8)]
)
def test_published_means(text, mean):
    assert sim.dice(text).mean == pytest.approx(mean, abs=5e-5)


@pytest.mark.parametrize(
    "text, same",
    [
        ("d8+-1", "d8 - 1"),
        ("7-d6", "d6"),
        ("2+D4", "d4+2"),
        (" 1D8 ", "d8"),
        ("4d6kh3", "4d6dl1"),
        ("3d4dh2", "3d4kl"),
        ("d8−1", "d8-1"),
    ],
)
def test_two_spellings(text, same):
    assert chances(text) == pytest.approx(chances(same))


@pytest.mark.parametrize(
    "text, sizes, total",
    [
        ("d6+d8", [6, 8], sum),
        ("2d4-d3", [4, 4, 3], lambda faces: faces[0] + faces[1] - faces[2]),
        ("4d6kh3", [6] * 4, lambda faces: sum(sorted(faces)[1:])),
        ("5d4kl2", [4] * 5, lambda faces: sum(sorted(faces)[:2])),
        ("9-2d6kh1", [6, 6], lambda faces: 9 - max(faces)),
    ],
)
def test_against_every_roll(text, sizes, total):
    rolls = list(itertools.product(*(range(1, size + 1) for size in sizes)))
    assert chances(text) == pytest.approx(
        {face: n / len(rolls) for face, n in Counter(map(total, rolls)).items()}
    )


def test_an_explosion_skips_the_top_face_and_is_cut_late():
    exploding = chances("d6!")
    assert 6 not in exploding and exploding[7] == pytest.approx(1 / 36)
    assert exploding[max(exploding)] < 1e-12 and sum(exploding.values()) == pytest.approx(1, abs=1e-14)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "d",
        "d6+",
        "d6 d8",
        "1 0",
        "d6x",
        "d6*2",
        "0d6",
        "d0",
        "d1!",
        "2d6kh3",
        "d6++1",
        "101d6",
        "d10001",
        "100d1000",
        "1.5d6",
    ],
)
def test_never_a_partial_parse(text):
    with pytest.raises(sim.InputError):
        sim.dice(text)


@given(st.text("0123d%!khl+- D", max_size=9) | st.text(max_size=12))
def test_any_text_is_dice_or_our_error(text):
    try:
        dice = sim.dice(text)
    except sim.InputError:
        return
    assert dice.chances.sum() == pytest.approx(1)
    assert chances(dice.text) == chances(text)
