"""Who is in a scenario, and which of them can affect each other."""
from dataclasses import dataclass
from typing import Any, Dict, Iterator, List, Optional, Sequence, Tuple

from sim.rules.schema import Spec, Victims


@dataclass(frozen=True, eq=False)
class Member:
    """One copy of a character."""

    name: str
    label: str
    side: str
    sheet: Any  # the character's table

    def among(self, names: Optional[Sequence[str]]) -> bool:
        return names is None or self.name in names or self.side in names


Cast = Tuple[Member, ...]


def members_of(spec: Spec) -> Cast:
    return tuple(
        Member(name, f"{name} {copy}" if sheet.count > 1 else name, sheet.side, sheet)
        for name, sheet in spec.characters.items()
        for copy in range(1, sheet.count + 1)
    )


def named(members: Cast, names: Optional[Sequence[str]]) -> Cast:
    return tuple(member for member in members if member.among(names))


def by_side(members: Cast) -> Dict[str, List[Member]]:
    sides: Dict[str, List[Member]] = {}
    for member in members:
        sides.setdefault(member.side, []).append(member)
    return sides


def independent_parts(spec: Spec, members: Cast) -> List[Cast]:
    """Split the members wherever nothing that befalls one group can tell on another."""
    part_of = {member: {member} for member in members}
    for linked in _links(spec, members):
        whole = {other for member in linked for other in part_of[member]}
        part_of.update(dict.fromkeys(whole, whole))
    return list(dict.fromkeys(tuple(m for m in members if m in part_of[member]) for member in members))


def _links(spec: Spec, members: Cast) -> Iterator[Cast]:
    for scene in spec.story:
        cast = named(members, scene.cast)
        if len(by_side(cast)) > 1:
            yield cast
            continue
        for event in (spec.events[name] for name in scene.tried):
            if event.victims is Victims.ONE:
                yield named(cast, event.who)
        if len(scene.draw) > 1:  # everyone meets the same draw
            yield tuple(member for name in scene.draw for member in named(cast, spec.events[name].who))
