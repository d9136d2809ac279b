"""Makes an article's mind map: hangs each of its weightiest facts on the key entity that it is about."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, takewhile, tee

from language.document import Document, Sentence
from language.tokens import SYMBOL, NameType
from summarizer.entities import Entity
from summarizer.mind_map.facts import fact_in
from summarizer.mind_map.fitting import Tie
from summarizer.mind_map.grammar import GRAMMARS
from summarizer.mind_map.key_entities import KeyEntity, frequent_nouns
from summarizer.mind_map.leaves import Leaf, Stock
from summarizer.mind_map.merging import ToldFacts, is_part_of
from summarizer.mind_map.tree import FEWEST_BRANCHES, MOST_FACTS, Branch, MindMap, as_root, is_worth_drawing
from summarizer.subjects.choosing import SHORT_TEXT, Chosen
from summarizer.summaries.prose import LONGEST

MOST_SENTENCES = 40
LONG_ARTICLE = 300  # words, from which a reader expects a map
MOST_BRANCHES, MOST_LEAVES = 4, 6
CROWDING = 0.3  # how strongly a fact prefers a branch with fewer facts


def mind_map_of(
    document: Document, prose: Mapping[int, Sentence], names: Sequence[Entity], phrases: Sequence[Chosen]
) -> MindMap:
    """Builds the map from `prose_of(document)`, and from the article's subjects, which come best first."""
    if document.lang not in GRAMMARS:
        if len(document.sentences) <= SHORT_TEXT:  # nothing would vouch for its facts or names
            return MindMap(as_root(document.title.text))
        phrases = []  # a phrase may be a verb, or in any grammatical case
    prose = dict(islice(sorted({**_overlong(document), **prose}.items()), MOST_SENTENCES))
    tree = _Tree(_root(document, prose, phrases))
    sound = [each for each in phrases if each.is_attested or len(each.terms) > 1]
    stock = Stock(document, prose, names)
    leaves, again = tee(stock.leaves(sound))
    news = list(takewhile(lambda leaf: not leaf.is_background, leaves))
    for leaf in sorted(news, key=lambda leaf: (not leaf.is_lead, leaf.place)):
        tree.offer(leaf)
    tree.fill(news, [Tie.FAIR])
    if not _is_long(document):
        has_its_point = any(leaf.is_lead for leaf in news) or len(document.sentences) <= SHORT_TEXT
        return tree.as_map() if has_its_point else MindMap(tree.as_map().root)
    # Each step makes do with less, and does nothing once there is a map.
    tree.fill([leaf.among(lambda entity: bool(entity.type)) for leaf in news], [Tie.LOOSE])
    tree.fill((leaf for leaf in again if leaf.is_on_the_event), [Tie.FAIR])
    if not tree.is_a_map:
        lesser, last = tee(stock.leaves([*phrases, *frequent_nouns(prose, document.lang)]))
        tree.fill(lesser, [Tie.FAIR, Tie.LOOSE])
        tree.fill(last, list(Tie), may_be_awkward=True)
    return tree.as_map()


def _root(document: Document, prose: Mapping[int, Sentence], phrases: Sequence[Chosen]) -> str:
    root, lead = document.title.text, next(iter(prose.values()), None)
    if not root and lead and (fact := fact_in(lead, document.lang, is_lead=True)):
        root = fact.text
    return as_root(root or " · ".join([each.text for each in phrases[:3]]))


def _is_long(document: Document) -> bool:
    words = [token for each in document.sentences for token in each.tokens if token.tag is not SYMBOL]
    return len(words) >= LONG_ARTICLE


def _overlong(document: Document) -> dict[int, Sentence]:
    """Sentences too long to count as prose, as Arabic often has. Their first clause may still be a fact."""
    sentences = document.sentences[:MOST_SENTENCES] if document.lang == "ar" else []
    return {at: each for at, each in enumerate(sentences) if len(each.text) > LONGEST}


class _Tree:
    """A map that is still growing."""

    def __init__(self, root: str) -> None:
        self._root, self._told = root, ToldFacts(root)
        self._branches: dict[KeyEntity, list[Leaf]] = {}

    @property
    def size(self) -> int:
        return sum(map(len, self._branches.values()))

    @property
    def is_a_map(self) -> bool:
        facts = [leaf.text for leaves in self._branches.values() for leaf in leaves]
        return is_worth_drawing(len(self._branches), facts)

    def offer(self, leaf: Leaf) -> None:
        """The later a fact is told, the closer the tie that it needs."""
        if leaf.is_lead:
            self.hang(leaf, Tie.PASSING)
        elif leaf.is_opening and not leaf.is_awkward:
            self.go_on(leaf)
        elif leaf.is_on_the_event and leaf.stands_alone:
            self.hang(leaf, Tie.SURE)

    def hang(self, leaf: Leaf, loosest: Tie) -> None:
        """Adds a leaf where it fits best, if it fits well enough and is new."""
        fits = {
            entity: (-fit.tie, fit.score / (1 + len(self._branches.get(entity, ()))) ** CROWDING)
            for named, fit in leaf.fits.items()
            if fit.tie <= loosest and self._has_room_for(entity := self._branch_for(named))
        }
        if fits:
            self._add(leaf, max(fits, key=fits.__getitem__))

    def go_on(self, leaf: Leaf) -> None:
        """Adds an opening sentence on its own subject or, failing that, below the sentence before it."""
        if not leaf.leans_back:
            self.hang(leaf, Tie.FAIR)
        for entity, leaves in self._branches.items():
            is_about_it = leaf.leans_back or (leaf.is_on_the_event and entity.type is not NameType.PERSON)
            if leaves[-1].place == leaf.place - 1 and is_about_it and self._has_room_for(entity):
                self._add(leaf.among(lambda _: not leaf.leans_back), entity)

    def fill(self, leaves: Iterable[Leaf], ties: Sequence[Tie], *, may_be_awkward: bool = False) -> None:
        """Adds no more leaves than make a map, and tries each looser tie only after the one before."""
        for tie, offered in zip(ties, tee(leaves, len(ties)), strict=True):
            while not self.is_a_map and (leaf := next(offered, None)):
                if self.size >= FEWEST_BRANCHES > len(self._branches):  # more on one branch is padding
                    leaf = leaf.among(lambda entity: entity not in self._branches)
                if may_be_awkward or leaf.stands_alone:
                    self.hang(leaf, tie)
            self._split(tie)

    def as_map(self) -> MindMap:
        """Branches and facts come in the order in which the article tells them."""
        branches = sorted(self._branches.items(), key=lambda branch: min(leaf.place for leaf in branch[1]))
        return MindMap(
            self._root,
            tuple(
                Branch(e.name, tuple(leaf.text for leaf in sorted(leaves)), e.type is NameType.PERSON, e.key)
                for e, leaves in branches
            ),
        )

    def _add(self, leaf: Leaf, entity: KeyEntity) -> None:
        if self.size < MOST_LEAVES and self._told.add(leaf.text):
            self._branches.setdefault(entity, []).append(leaf)

    def _split(self, loosest: Tie) -> None:
        """If all the facts are on one branch, moves one to another entity that it fits."""
        if len(self._branches) != 1 or self.size < FEWEST_BRANCHES:
            return
        [(only, leaves)] = self._branches.items()
        moves = [
            ((-fit.tie, fit.score), leaf, entity)
            for leaf in leaves
            if all(
                each.place != leaf.place + 1 or (each.stands_alone and only in each.fits) for each in leaves
            )
            for entity, fit in leaf.fits.items()
            if fit.tie <= loosest and entity != only and self._has_room_for(entity)
            if entity.is_in_title or not leaf.is_lead
        ]
        if moves:
            _, leaf, entity = max(moves, key=lambda move: move[0])
            leaves.remove(leaf)
            self._branches[entity] = [leaf]

    def _branch_for(self, entity: KeyEntity) -> KeyEntity:
        """The entity, or the branch that is already there under another form of its name."""
        within = (e for e in self._branches if is_part_of(entity.name, e.name))
        return next((e for e in within if is_part_of(e.name, entity.name)), entity)

    def _has_room_for(self, entity: KeyEntity) -> bool:
        if entity in self._branches:
            return len(self._branches[entity]) < MOST_FACTS
        is_named = any(
            is_part_of(entity.name, e.name) or is_part_of(e.name, entity.name) for e in self._branches
        )
        return len(self._branches) < MOST_BRANCHES and not is_named
