"""Mind maps: an event, its key entities, and short facts about each.

What is exported here needs only the standard library. `building` makes a map from an article.
"""

from summarizer.mind_map.markdown import to_markdown
from summarizer.mind_map.merging import merge
from summarizer.mind_map.svg import to_svg
from summarizer.mind_map.tree import Branch, MindMap

__all__ = ["Branch", "MindMap", "merge", "to_markdown", "to_svg"]
