from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from language.document import LONGEST_TEXT, tokenise
from language.tokens import NameType, Tag

LANGUAGES = ["en", "zh", "ja", "ru", "ar", "de", "xx"]
MIXED = "Oil ＡＩ 港口 再開した Порт الميناء बंदरगाह 3.5% 👩‍🚀. Next one!"


def tokens(sentence, lang):
    return {token.text: token for token in tokenise(sentence, "", lang).title.tokens}


def test_sentences_know_their_paragraphs():
    document = tokenise("Title", "Mr. Okafor left. He ran.\n\n  Then it rained.", "en")
    assert document.title.paragraph == 0
    assert [(sentence.paragraph, sentence.text) for sentence in document.sentences] == [
        (1, "Mr. Okafor left."),
        (1, "He ran."),
        (2, "Then it rained."),
    ]


def test_a_line_break_after_a_title_ends_no_sentence():
    assert [each.text for each in tokenise("", "They met Ms.\nOkafor.", "en").sentences] == [
        "They met Ms. Okafor."
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
@given(text=st.text() | st.text(MIXED + '\n\r\t"。\u3000\xa0\u0301ـ'))
@example(text="a\0b \ud800 c")
@example(text=MIXED)
def test_offsets_point_at_the_text_and_no_letter_is_lost(lang, text):
    document = tokenise(text, text, lang)
    for sentence in (document.title, *document.sentences):
        for token in sentence.tokens:
            assert (
                text[sentence.start + token.start : sentence.start + token.end].strip() == token.text.strip()
            )
    kept = "".join(token.text for sentence in document.sentences for token in sentence.tokens)
    assert list(filter(str.isalpha, kept)) == list(filter(str.isalpha, text))
    assert all(token.term for token in document.content_words)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("text", ["", " \n ", "🎉🎉 👩‍🚀 ❤️ 1️⃣", "12 ... 3.5"])
def test_text_without_words_has_no_content(text, lang):
    assert not list(tokenise(text, text, lang).content_words)


def test_a_huge_text_is_read_from_its_start():
    document = tokenise("", "港口重新开放了。" * 30_000, "zh")
    assert document.sentences[-1].end == LONGEST_TEXT
    assert {sentence.text for sentence in document.sentences} == {"港口重新开放了。"}


@pytest.mark.parametrize(
    ("sentence", "lang", "place"),
    [("他在北京工作", "zh", "北京"), ("彼は東京で働く", "ja", "東京"), ("Он живёт в Москве", "ru", "Москве")],
)
def test_what_a_tagger_knows_of_names_is_kept(sentence, lang, place):
    token = tokens(sentence, lang)[place]
    assert (token.tag, token.name_type, token.is_content) == (Tag.PROPER_NOUN, NameType.PLACE, True)


def test_combining_marks_stay_in_their_words():
    assert list(tokens("बंदरगाह खुला", "hi")) == ["बंदरगाह", "खुला"]


def test_threads_get_the_same_results():
    jobs = [(f"{MIXED} {number}", MIXED * 5, lang) for number in range(10) for lang in LANGUAGES]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda job: tokenise(*job), jobs)) == [tokenise(*job) for job in jobs]
