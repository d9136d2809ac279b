"""The language of a text: its script narrows the choice, and a byte n-gram model makes it."""

from functools import cache
from typing import TYPE_CHECKING

import regex

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

SAMPLE = 600  # characters read
SHORT = 60  # under this many letters, a declared language of the right script is believed
# Head starts, in the model's log-likelihood, for the declared language and for a script's commonest one.
DECLARED_LEAD = 25.0
COMMONEST_LEAD = 12.0
FEWEST_WORDS, ENGLISH_SHARE = 5, 0.9  # from which the lexicon alone shows a text to be English

# The commonest language comes first. A language that is not listed is written in Latin letters.
LANGUAGES_BY_SCRIPT = {
    "Latin": ["en", "sr", "uz"],
    "Cyrillic": ["ru", "ba", "be", "bg", "kk", "ky", "mk", "mn", "sr", "tg", "tt", "uk", "uz"],
    "Arabic": ["ar", "fa", "ku", "ps", "ug", "ur"],
    "Han": ["zh", "ja"],
    "Hangul": ["ko"],
    "Devanagari": ["hi", "mr", "ne"],
    "Bengali": ["bn", "as"],
    "Hebrew": ["he"],
    "Greek": ["el"],
    "Thai": ["th"],
}
_LISTED = {lang for languages in LANGUAGES_BY_SCRIPT.values() for lang in languages}
_RUNS = regex.compile(
    r"(?P<Kana>[\p{Hiragana}\p{Katakana}]+)|"
    + "".join(rf"(?P<{script}>\p{{{script}}}+)|" for script in LANGUAGES_BY_SCRIPT)
    + r"(?P<Other>\p{L})"
)
# Latin brand names turn up in every script, and one ideograph says as much as several letters.
_LETTER_WORTH = {"Latin": 0.4, "Han": 4.0, "Kana": 4.0, "Hangul": 4.0}
_ADDRESS = regex.compile(r"https?://\S+")
_ENGLISH_WORDS = {
    "the",
    "and",
    "that",
    "with",
    "from",
    "have",
    "has",
    "been",
    "said",
    "after",
    "which",
    "would",
}
_ALIASES = {"in": "id", "iw": "he", "nb": "no", "jp": "ja", "cn": "zh"}


def detect_language(text: str, declared: str = "") -> str:
    """Returns a code such as "en". `declared` is what a feed or page claims, such as "en-GB", or junk."""
    sample = _ADDRESS.sub(" ", text.lstrip()[:SAMPLE])
    declared = primary_code(declared)
    letters = _letters_by_script(sample)
    if not letters:
        return declared if declared in _languages() else "en"
    script = max(letters, key=lambda script: letters[script] * _LETTER_WORTH.get(script, 1))
    is_short = sum(letters.values()) < SHORT
    if script in ("Han", "Kana"):
        has_kana = letters.get("Kana", 0) > 0.1 * letters.get("Han", 0)
        return "ja" if has_kana or (is_short and declared == "ja") else "zh"

    if script == "Latin" and declared == "en" and len(_ENGLISH_WORDS.intersection(sample.split())) > 1:
        return declared  # the commonest case, and it spares the model
    if script == "Latin" and declared in ("en", "") and _has_english_words(sample):
        return "en"
    languages = _languages_written_in(script)
    if is_short and declared in languages:
        return declared
    ranking: list[tuple[str, float]] = _model().rank(sample.lower())
    scores = {lang: score for lang, score in ranking if lang in languages}
    if script in LANGUAGES_BY_SCRIPT:
        scores[LANGUAGES_BY_SCRIPT[script][0]] += COMMONEST_LEAD
    if declared in scores:
        scores[declared] += DECLARED_LEAD
    return max(scores, key=scores.__getitem__)


def primary_code(declared: str) -> str:
    """The "en" of "en-GB"; empty for anything that is not shaped like a language tag."""
    code = declared.strip().lower().replace("_", "-").partition("-")[0]
    return _ALIASES.get(code, code) if regex.fullmatch("[a-z]{2,3}", code) else ""


def _has_english_words(text: str) -> bool:
    """Whether nearly all the words in lower case, which are no names, are in the English lexicon."""
    from language.tokenisers.english import LEXICON  # which the web process does without

    words = [word for word in text.split() if word.islower() and word.isalpha()]
    return len(words) >= FEWEST_WORDS and sum(map(LEXICON.__contains__, words)) >= ENGLISH_SHARE * len(words)


def _letters_by_script(text: str) -> dict[str, int]:
    if text.isascii():
        return {"Latin": count} if (count := sum(map(str.isalpha, text))) else {}
    letters: dict[str, int] = {}
    for run in _RUNS.finditer(text):
        script = str(run.lastgroup)
        letters[script] = letters.get(script, 0) + len(run[0])
    return letters


@cache
def _languages_written_in(script: str) -> frozenset[str]:
    unlisted = _languages() - _LISTED if script in ("Latin", "Other") else frozenset()
    return unlisted.union(LANGUAGES_BY_SCRIPT.get(script, ()))


@cache
def _languages() -> frozenset[str]:
    """The model's two-letter labels. The others are dialects and creoles, which win headlines by mistake."""
    return frozenset(label for label in _model().labels if len(label) == 2)


@cache
def _model() -> "LanguageIdentifier":
    from language.identifier import load_identifier  # most web processes never need it

    return load_identifier()
