"""A mind map as a Markdown outline."""

import re

from summarizer.mind_map.tree import MindMap

# Inline markup, and what would open a list at the start of an item.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+]")
_NUMBERING = re.compile(r"^(\d+)([.)])(?!\S)")


def to_markdown(mind_map: MindMap) -> str:
    lines = [f"# {_escaped(mind_map.root)}", ""] if mind_map.root else []
    for branch in mind_map.branches:
        lines.append(f"- **{_escaped(branch.name)}**")
        lines += [f"  - {_escaped(fact)}" for fact in branch.facts]
    return "".join(f"{line}\n" for line in lines)


def _escaped(text: str) -> str:
    return _NUMBERING.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
