import pytest
from hypothesis import given
from hypothesis import strategies as st

from language.detection import detect_language

FRENCH = "Le port rouvre après la tempête. Les pêcheurs espèrent reprendre la mer dès mardi matin."


@pytest.mark.parametrize(
    ("headline", "lang"),
    [
        ("Harbour reopens after storm", "en"),
        ("Hafen öffnet nach dem Sturm wieder", "de"),
        ("Порт открылся после шторма", "ru"),
        ("Уряд ухвалив бюджет на наступний рік", "uk"),
        ("港口在风暴后重新开放", "zh"),
        ("Apple发布iPhone 15 Pro Max", "zh"),
        ("嵐の後、港が再開", "ja"),
        ("إعادة فتح الميناء بعد العاصفة", "ar"),
        ("폭풍 후 항구 재개장", "ko"),
    ],
)
def test_a_headline_is_enough(headline, lang):
    assert detect_language(headline) == lang


@pytest.mark.parametrize(
    ("text", "declared", "lang"),
    [
        ("Messi, Madrid", "pt_BR", "pt"),
        ("東京株式市場", "ja-JP", "ja"),
        ("Порт открылся", "en-US", "ru"),
        ("Harbour reopens", "zh-CN", "en"),
        (FRENCH, "en", "fr"),
        ("Harbour reopens", "{{ lang }}", "en"),
        ("🎉 2030", "DE", "de"),
        ("", "xx", "en"),
    ],
)
def test_the_declared_language_wins_unless_the_text_contradicts_it(text, declared, lang):
    assert detect_language(text, declared) == lang


def test_the_lexicon_spares_the_model_only_where_it_is_sure(monkeypatch):
    assert detect_language("Hotel in Berlin will die Bar an der Spree bald wieder öffnen", "") == "de"
    monkeypatch.setattr("language.detection._languages_written_in", None)
    assert detect_language("Skarvik port opens again as fishing boats return to sea") == "en"


@given(st.text(), st.text(max_size=6))
def test_any_input_gives_a_primary_code(text, declared):
    lang = detect_language(text, declared)
    assert len(lang) == 2 and lang.islower()
