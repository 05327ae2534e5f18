"""Two cases as a designer might first script them: the baseline that needs no compiler."""
from random import choice, randint


def knife_d100() -> None:
    exhaustion = -4
    for _ in range(60):
        if exhaustion >= 100 or randint(1, 100) <= exhaustion:
            return
        exhaustion += randint(1, 6)


def party() -> None:
    exhaustion = [-4] * 8
    standing = [[0, 1, 2, 3], [4, 5, 6, 7]]
    for _ in range(40):
        for actor in range(8):
            friends, enemies = standing[actor // 4], standing[1 - actor // 4]
            if not enemies:
                return
            if actor in friends and randint(1, 20) > 10:
                target = choice(enemies)
                dies = randint(1, 20) <= exhaustion[target]
                exhaustion[target] += 0 if dies else randint(1, 6)
                if dies or exhaustion[target] >= 20:
                    enemies.remove(target)


LOOPS = {"knife-d100": knife_d100, "party": party}
