import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from language.document import tokenise
from language.terms import terms_of


@pytest.mark.parametrize(
    ("typed", "text", "lang"),
    [
        ("ELECTION", "The elections were close.", "en"),
        ("the child", "Two children's books", "en"),
        ("win", "She won.", "en"),
        ("us", "Talks with the U.S. ended.", "en"),
        ("beyonce", "Beyoncé’s tour", "en"),
        ("covid-19", "COVID-19 cases", "en"),
        ("трамп", "Встреча с Трампом", "ru"),
        ("ребёнок", "Школа для детей", "ru"),
        ("iphone", "Продажи iPhones выросли", "ru"),
        ("人工智能", "公司发展人工智能技术", "zh"),
        ("gdp", "ＧＤＰ增长", "zh"),
        ("走る", "選手が走った", "ja"),
        ("ai", "ＡＩの研究", "ja"),
        ("حكومة", "اجتمع الرئيس والحكومة", "ar"),
        ("وزير", "قال الوزير", "ar"),
        ("wahl", "Nach den Wahlen", "de"),
    ],
)
def test_a_typed_keyword_matches_its_other_forms_in_an_article(typed, text, lang):
    terms = set(terms_of(typed, lang))
    assert terms and terms <= {token.term for token in tokenise("", text, lang).content_words}


@pytest.mark.parametrize(("one", "other"), [("ground", "grind"), ("Fed", "feed"), ("leaves", "leaf")])
def test_a_common_word_is_not_taken_for_an_irregular_form(one, other):
    assert terms_of(one, "en") != terms_of(other, "en")


def test_function_words_count_only_when_there_is_nothing_else():
    assert terms_of("the price of oil", "en") == ["price", "oil"]
    assert terms_of("The Who!", "en") == ["the", "who"]
    assert terms_of("🎉", "en") == []


@given(st.text("abcdeginsUS'’. -1", max_size=30))
def test_english_terms_are_the_same_with_and_without_the_tagger(phrase):
    in_article = [token.term for token in tokenise(phrase, "", "en").content_words]
    assert terms_of(f"{phrase} oil", "en") == [*in_article, "oil"]


def test_english_terms_load_no_tagger_or_thesaurus():
    script = "import sys, language.terms as t; t.terms_of('oil', 'en'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "language.thesauri.wordnet", "language.tokenisers.english"} & set(loaded)
