"""A mind map as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

MOST_BRANCHES = 6
MOST_FACTS = 3  # on one branch
# A map is worth drawing with two branches and either three facts or two long ones.
FEWEST_BRANCHES, FEWEST_FACTS, FEWEST_BYTES = 2, 3, 450
LONGEST_ROOT = 160  # characters


@dataclass(frozen=True)
class Branch:
    name: str
    facts: tuple[str, ...]
    is_person: bool = False
    key: str = ""  # what its name shares with synonyms, as "UK" does with "Britain"; empty if it has none


@dataclass(frozen=True)
class MindMap:
    """A root and its branches. It is false when it is too slight to show, though it may add to a story's."""

    root: str = ""
    branches: tuple[Branch, ...] = ()

    def __bool__(self) -> bool:
        return is_worth_drawing(len(self.branches), [fact for each in self.branches for fact in each.facts])

    def to_json(self) -> dict[str, Any]:
        branches = [[b.name, list(b.facts), b.is_person, b.key] for b in self.branches]
        return {"root": self.root, "branches": branches}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        branches = (Branch(name, tuple(facts), *rest) for name, facts, *rest in data.get("branches", ()))
        return cls(data.get("root", ""), tuple(branches))


def is_worth_drawing(branches: int, facts: Sequence[str]) -> bool:
    is_enough = len(facts) >= FEWEST_FACTS or len("".join(facts).encode(errors="replace")) >= FEWEST_BYTES
    return branches >= FEWEST_BRANCHES and is_enough


def as_root(title: str) -> str:
    title = " ".join(title.split())
    return title if len(title) <= LONGEST_ROOT else title[: LONGEST_ROOT - 1].rsplit(" ", 1)[0] + "…"
