"""Chinese names: jieba's tags, checked against how names are built, and joined where it splits them."""

from collections.abc import Iterator

import rjieba

from language.document import Document, Sentence
from language.names.lists import written_lists
from language.names.name import (
    MOST_TOKENS,
    ORGANISATION,
    PERSON,
    PLACE,
    Match,
    Name,
    numbered_sentences,
    scan,
    text_at,
    text_between,
)
from language.tokens import Tag

LISTS = written_lists("chinese")
SURNAMES = frozenset("".join(LISTS["surnames"]))
SOUNDS = frozenset("".join(LISTS["sounds"]))
TITLES = tuple(LISTS["titles"])
ORGANISATION_HEADS = tuple(LISTS["organisation_heads"])
TAGGED_ENDINGS = (*ORGANISATION_HEADS, *"会院社军委团联协校行所")
PLACE_ENDINGS = tuple("省市县区镇乡村州岛国洲洋海江河湖山湾港路街桥门亚坡宫园")
BEFORE_PLACES = {"在", "到", "于", "赴", "从", "位于", "来自", "抵达", "前往"}
DOTS = ("·", "•", "・")


def recognise(document: Document) -> Iterator[Name]:
    for index, sentence in numbered_sentences(document):
        for first, (stop, kind, is_guess) in scan(sentence, _match):
            start, written = sentence.tokens[first].start, text_between(sentence, first, stop)
            key = written.removesuffix("市").removesuffix("省") if len(written) > 2 else written
            yield Name(index, start, start + len(written), written, tuple(key.split("·")), kind, is_guess)


def _match(sentence: Sentence, at: int) -> Match | None:
    token = sentence.tokens[at]
    if token.tag is Tag.SYMBOL or token.text in LISTS["not_names"]:
        return None
    return _organisation(sentence, at) or _place(sentence, at) or _person(sentence, at)


def _organisation(sentence: Sentence, at: int) -> Match | None:
    """A proper noun, more nouns, and a head: 北京市 海淀区 人民法院."""
    tokens, first = sentence.tokens, sentence.tokens[at]
    is_known = first.text in LISTS["organisations"]
    is_tagged = (
        first.name_type is ORGANISATION and len(first.text) > 2 and first.text.endswith(TAGGED_ENDINGS)
    )
    stop = at + 1 if is_known or is_tagged else None
    is_opener = first.tag is Tag.PROPER_NOUN and first.name_type is not PERSON and len(first.text) > 1
    if is_known or is_opener or first.text in ("国家", "全国", "中央", "国际", "世界"):
        for last in range(at + 1, min(at + 6, len(tokens))):
            word = tokens[last].text
            is_ordinary = len(word) == 2 and word not in ORGANISATION_HEADS  # as 全部 and 结局 are
            if word.endswith(ORGANISATION_HEADS) and (
                tokens[last].name_type is ORGANISATION or not is_ordinary
            ):
                stop = last + 1
            elif stop or tokens[last].tag not in (Tag.NOUN, Tag.PROPER_NOUN) or word.endswith(TITLES):
                break
    return Match(stop, ORGANISATION) if stop else None


def _place(sentence: Sentence, at: int) -> Match | None:
    token = sentence.tokens[at]
    if token.tag is Tag.PROPER_NOUN and text_at(sentence, at + 1) in LISTS["place_heads"]:
        return Match(at + 2, PLACE)
    if token.text in LISTS["places"]:
        return Match(at + 1, PLACE)
    if token.name_type is not PLACE or len(token.text) < 2 or text_at(sentence, at + 1) in DOTS:
        return None
    is_person = text_at(sentence, at - 1).endswith(TITLES) and SOUNDS.issuperset(token.text)
    if is_person:
        return Match(at + 1, PERSON)
    # jieba's dictionary calls many ordinary words places, such as 美丽 and 英雄.
    is_shaped = len(token.text) > 2 and (
        token.text.endswith(PLACE_ENDINGS) or SOUNDS.issuperset(token.text[:2])
    )
    is_cued = text_at(sentence, at - 1) in BEFORE_PLACES or text_at(sentence, at - 1) in LISTS["places"]
    is_cued = is_cued and text_at(sentence, at + 1) != "的"
    return Match(at + 1, PLACE if is_shaped or is_cued or token.text.endswith("州") else None, True)


def _person(sentence: Sentence, at: int) -> Match | None:
    token = sentence.tokens[at]
    follows_title = text_at(sentence, at - 1).endswith(TITLES)
    foreign = _foreign_end(sentence, at)
    is_tagged = any(word.name_type for word in sentence.tokens[at:foreign])
    if (
        foreign > at
        and token.tag is not Tag.FUNCTION
        and len(text_between(sentence, at, foreign)) > 2
        and (is_tagged or follows_title)
    ):
        return Match(foreign, PERSON, not follows_title)
    if token.text[0] not in SURNAMES or not (token.name_type or (len(token.text) == 1 and follows_title)):
        return None
    stop = at + 1
    while stop < len(sentence.tokens) and _continues_given_name(sentence, at, stop):
        stop += 1
    written = text_between(sentence, at, stop)
    length = len(written)
    if length not in (2, 3):
        return None
    if length == 3 and written.endswith(tuple("县区镇乡村")):
        return Match(stop, PLACE, True)
    if "某" in written or written.endswith((*TITLES, "先生", "同学", "夫人", "女士", "厂")):
        return None
    after = text_at(sentence, stop)
    if follows_title or after in LISTS["after_people"]:
        return Match(stop, PERSON)
    is_listed = "、" in (after, text_at(sentence, at - 1)) or after == "（"
    # jieba tags 沙尘暴 and 许可证 as people. Unlike a name, they start with a word of its dictionary.
    is_shaped = length == 3 and len(rjieba.cut(written[:2], False)) > 1
    return Match(stop, PERSON if is_shaped or is_listed else None, True)


def _foreign_end(sentence: Sentence, at: int) -> int:
    stop = at
    while stop < min(at + MOST_TOKENS, len(sentence.tokens)):
        following = stop + (stop > at and text_at(sentence, stop) in DOTS)
        word = text_at(sentence, following)
        if not word or not SOUNDS.issuperset(word):
            break
        stop = following + 1
    return stop


def _continues_given_name(sentence: Sentence, first: int, at: int) -> bool:
    token = sentence.tokens[at]
    if token.end - sentence.tokens[first].start > 3 or token.text in LISTS["after_people"]:
        return False
    return token.tag in (Tag.NOUN, Tag.PROPER_NOUN, Tag.ADJECTIVE) and not token.text.endswith(TITLES)
