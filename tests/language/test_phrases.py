import pytest

from language.document import tokenise
from language.phrases import grammar_for, noun_phrases


@pytest.mark.parametrize(
    ("lang", "written", "shown"),
    [
        ("ru", "генной инженерии", "генная инженерия"),
        ("ru", "администрацией президента", "администрация президента"),
        ("ru", "Ивану Петрову", "Иван Петров"),
        ("ru", "Бортников", "Бортников"),
        ("ru", "НАТО", "НАТО"),
        ("ar", "والحكومة", "الحكومة"),
        ("ar", "وبالعراق", "العراق"),
        ("ar", "وسعادة", "سعادة"),
        ("ar", "ووزير الخارجية", "وزير الخارجية"),
        ("ar", "وزير", "وزير"),
        ("ar", "واشنطن", "واشنطن"),
    ],
)
def test_a_phrase_out_of_its_sentence_loses_its_case_and_clitics(lang, written, shown):
    assert grammar_for(lang).standalone(written) == shown


def test_only_the_longest_phrase_of_a_run_is_whole():
    [sentence] = tokenise("", "It was a toxic cloud.", "en").sentences
    found = {
        tuple(token.text for token in tokens): whole
        for tokens, whole in noun_phrases(sentence, grammar_for("en"))
    }
    assert found == {("toxic", "cloud"): True, ("cloud",): False}
