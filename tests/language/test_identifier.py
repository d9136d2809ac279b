from py3langid.langid import MODEL_FILE, LanguageIdentifier

from language.detection import _model
from language.identifier import load_identifier


def test_it_ranks_languages_as_the_librarys_own_loader_does():
    whole = LanguageIdentifier.from_model_file(MODEL_FILE)
    for text in ("der hafen öffnet wieder", "порт открылся после шторма", "港", ""):
        assert _model().rank(text) == whole.rank(text)


def test_it_works_without_pread_as_on_windows(monkeypatch):
    monkeypatch.delattr("os.pread", raising=False)
    assert load_identifier().classify("der hafen öffnet nach dem sturm wieder")[0] == "de"
