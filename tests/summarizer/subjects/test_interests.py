from dataclasses import replace
from types import SimpleNamespace

import pytest

from recommender.profile.learning import learn_keywords
from summarizer.subjects import Subject
from summarizer.subjects.interests import main_subjects
from tests.summarizer.subjects.news import RUIZ, SURNAME, article, reports, site_of


def learned(site, *articles, one_story=False):
    reads = [
        SimpleNamespace(
            subjects=main_subjects(each, "en", site), lang="en", story=0 if one_story else n, weight=1
        )
        for n, each in enumerate(articles)
    ]
    return [(each.text, each.stories) for each in learn_keywords(reads, site, 10)]


def test_aliases_are_learned_as_one_full_name():
    site = site_of(*reports(3, "Ruiz resigns", RUIZ), *reports(2, "Ruiz speaks", SURNAME))
    assert learned(site, article("Ruiz wins", SURNAME), article("Ruiz loses", RUIZ)) == [("Ana Ruiz", 2)]


def test_a_surname_that_two_people_share_is_nobodys():
    other = Subject("Leo Ruiz", "PER", ("Leo Ruiz",), 1)
    site = site_of(
        *reports(3, "Ana Ruiz", RUIZ), *reports(3, "Leo Ruiz", other), *reports(3, "Ruiz", SURNAME)
    )
    assert learned(site, article("Ruiz wins", SURNAME), article("Ruiz loses", SURNAME)) == []


def test_what_the_site_has_not_established_is_not_learned():
    tolls = Subject("bridge tolls")
    read = article("Bridge tolls rise", tolls)
    assert learned(site_of(), read, read) == []
    assert learned(site_of(*reports(2, "Bridge tolls", tolls)), read) == []
    assert learned(site_of(*reports(2, "Bridge tolls", tolls)), read, read) == [("bridge tolls", 2)]


def test_a_place_takes_three_reads_and_a_mere_setting_is_never_learned():
    places = [Subject(name, "LOC", (name,), 1) for name in ("Norway", "US")]
    site, read = site_of(*reports(5, "US and Norway talk", *places)), article("US thanks Norway", *places)
    assert learned(site, read, read) == []
    assert learned(site, read, read, read) == [("Norway", 3)]


def test_one_read_teaches_nothing_and_two_of_one_story_do():
    site, read = site_of(*reports(9, "Ruiz resigns", RUIZ)), article("Ruiz wins", RUIZ)
    assert learned(site, read) == []
    assert learned(site, read, read, one_story=True) == [("Ana Ruiz", 1)]


def test_a_name_on_the_side_of_what_was_read_is_not_learned():
    berg = Subject("Leo Berg", "PER", ("Leo Berg", "Berg"), 4)
    site = site_of(*reports(3, "Ruiz meets Berg", RUIZ, berg))
    reads = article("Ruiz blames Berg", RUIZ, berg), article("Ruiz cuts tolls", RUIZ, berg)
    assert learned(site, *reads) == [("Ana Ruiz", 2)]


@pytest.mark.parametrize(
    ("title", "subject"),
    [
        ("Ana Ruiz: Tolls are too high", RUIZ),
        ("Oslo, Tuesday: tolls rise", Subject("Oslo", "LOC", ("Oslo",), 1)),
    ],
)
def test_a_byline_or_a_dateline_is_not_what_an_article_is_about(title, subject):
    site, read = site_of(*reports(3, f"{subject.name} wins", subject)), article(title, subject)
    assert main_subjects(read, "en", site, f"{subject.name} wins")
    assert main_subjects(read, "en", site, title) == []


def test_two_letters_that_the_site_cannot_spell_out_take_four_reads():
    letters = Subject("QX", "ORG", ("QX",), 1)
    site, read = site_of(*reports(5, "QX grows", letters)), article("QX shrinks", letters)
    assert learned(site, *[read] * 3) == []
    assert learned(site, *[read] * 4) == [("QX", 4)]


def test_a_name_that_no_headline_read_has_is_not_learned():
    read = article("Tolls rise", replace(RUIZ, mentions=5))
    assert learned(site_of(*reports(3, "Ruiz wins", RUIZ)), read, read) == []


def test_a_common_word_in_a_script_without_spaces_needs_as_much_proof_as_any():
    driver = Subject("司机")
    read = article("司机罢工", driver, lang="zh")
    for headlines, names in ((2, []), (4, ["司机"])):
        site = site_of(*reports(headlines, "司机罢工", driver, lang="zh"))
        assert [each.name for each in main_subjects(read, "zh", site)] == names
