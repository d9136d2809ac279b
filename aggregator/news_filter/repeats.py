"""Tells a site's standing paragraphs (pleas, legal lines) from news that is printed more than once."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from aggregator.news_filter.blocks import letters_of
from aggregator.news_filter.evidence import Evidence
from aggregator.news_filter.overlap import word_starts

FEWEST_PAGES, LEAST_SHARE = 3, 0.5
REPRINT_SHARE = 0.6  # of a page's text
TELLING_WORD = 7  # letters


def find_repeats(pages: Sequence[Evidence]) -> list[str]:
    pages = _without_reprints(pages)
    holders, wordings = defaultdict(list), {}
    for page in pages:
        for letters, text in _paragraphs(page).items():
            holders[letters].append(page)
            wordings[letters] = text
    enough = max(FEWEST_PAGES, LEAST_SHARE * len(pages))
    common = {letters for letters, holding in holders.items() if len(holding) >= enough}
    return [wordings[one] for one in common if not _is_background(wordings[one], holders[one], common)]


def _paragraphs(page: Evidence) -> dict[str, str]:
    return {letters_of(text): text for text in page["paragraphs"]}


def _without_reprints(pages: Sequence[Evidence]) -> list[Evidence]:
    originals: list[tuple[Evidence, set[str]]] = []
    for page in pages:
        own = set(_paragraphs(page))
        if not any(
            _size(own & other) > REPRINT_SHARE * min(_size(own), _size(other)) for _, other in originals
        ):
            originals.append((page, own))
    return [page for page, _ in originals]


def _size(paragraphs: set[str]) -> int:
    return sum(map(len, paragraphs))


def _is_background(paragraph: str, pages: Sequence[Evidence], common: set[str]) -> bool:
    """A story's background is about what its pages are about. A plea is not."""
    short, long = word_starts(paragraph), word_starts(paragraph, TELLING_WORD)
    in_headlines, in_texts = Counter[str](), Counter[str]()
    for page in pages:
        own_text = " ".join(text for letters, text in _paragraphs(page).items() if letters not in common)
        in_headlines.update(short & word_starts(page["headline"]))
        in_texts.update(long & word_starts(own_text, TELLING_WORD))
    most = 0.6 * len(pages)
    return any(count >= most for count in in_headlines.values()) or (
        sum(count >= most for count in in_texts.values()) >= max(2, len(long) / 5)
    )
