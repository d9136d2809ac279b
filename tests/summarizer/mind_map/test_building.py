import json

import pytest

from language.document import tokenise
from summarizer.findings import analyse
from summarizer.mind_map import MindMap
from summarizer.mind_map.key_entities import noun_namings
from summarizer.terms.statistics import TermStatistics


def map_of(title, text, lang="en"):
    return analyse(tokenise(title, text, lang), [TermStatistics()]).mind_map


def test_entities_are_branches_with_facts_about_them():
    text = """Angela Merkel opened the new bridge over the Rhine on Monday.
Siemens has built the bridge in less than three years. Merkel has promised more money for bridges.
Siemens is planning to hire two thousand engineers for another new bridge."""
    mind_map = map_of("Siemens bridge opens", text)
    facts = {branch.name: branch.facts for branch in mind_map.branches}
    assert mind_map.root == "Siemens bridge opens"
    assert "Merkel has promised more money for bridges" in facts["Angela Merkel"]
    leaves = [fact for branch in mind_map.branches for fact in branch.facts]
    assert len(leaves) == len(set(leaves)) == 4
    assert MindMap.from_json(json.loads(json.dumps(mind_map.to_json()))) == mind_map


@pytest.mark.parametrize("text", ["", "🎉🎉", "One line", "Hello мир 世界 مرحبا."])
def test_a_slight_text_has_no_map(text):
    assert not map_of("", text)


def branches_of(title, text, lang="en"):
    return {branch.name: branch.facts for branch in map_of(title, text, lang).branches}


def test_a_person_has_one_branch_however_they_are_named():
    text = """Sir Peter Holm has been knighted for rebuilding the harbour at Marlow.
Sir Peter ran the Harbour Trust for twenty years before retiring in June.
The Harbour Trust said that the honour was long overdue. Sir Peter plans to sail around the world next year."""
    assert set(branches_of("Harbour chief becomes Sir Peter", text)) == {"Peter Holm", "Harbour Trust"}


def test_a_surname_belongs_to_the_one_in_the_headline():
    text = """Senator Paul Okafor has died at home in Ohio, the family said on Monday.
The senator is survived by a daughter, Mary Okafor, and by three grandchildren.
Okafor served in the navy for eleven years before entering politics."""
    facts = branches_of("Paul Okafor dies at 94", text)["Paul Okafor"]
    assert "Okafor served in the navy for eleven years before entering politics" in facts


def test_what_needs_its_context_or_has_run_into_a_caption_is_left_out():
    text = """Siemens has opened a new bridge over the Rhine at Cologne after three years of work.
Engineers from Siemens gave him a tour of the deck on Monday morning.
Siemens workers on the deck at dawn The bridge carries trams and bicycles in both directions.
Angela Merkel has promised more money for bridges and railways. Merkel will visit two more sites in June."""
    facts = " ".join(fact for facts in branches_of("Bridge opens", text).values() for fact in facts)
    assert "has opened a new bridge" in facts and "Merkel has promised" in facts
    assert "gave him" not in facts and "at dawn" not in facts


@pytest.mark.parametrize(
    ("lang", "title", "text"),
    [
        ("ru", "Испания закрыла порт, Португалия помогает", "Испания закрыла порт Виго для всех судов до понедельника. Португалия направила к месту аварии три спасательных корабля. Испания выделила рыбакам десять миллионов евро помощи."),
        ("zh", "西班牙关闭港口 法国救援", "西班牙周一宣布关闭北部最大的港口，为期十天。法国已经派出三艘救援船前往事故海域清理原油。法国总统在巴黎对遇难船员的家属表示慰问。西班牙将向受灾渔民提供一千万欧元的补助。"),
        ("ja", "スペインが港を閉鎖、ポルトガルが支援", "スペインは月曜日に北部で最大の港を十日間閉鎖した。ポルトガルはEUの要請で三隻の救助船を現場に派遣した。スペインは漁師に一千万ユーロの支援金を支払う。"),
        ("ar", "إسبانيا تغلق الميناء و البرتغال تساعد", "أغلقت إسبانيا أكبر موانئ الشمال أمام جميع السفن حتى يوم الاثنين. وأرسلت البرتغال ثلاث سفن إنقاذ إلى موقع الحادث صباح أمس. وخصصت إسبانيا عشرة ملايين يورو لمساعدة الصيادين المتضررين."),
    ],
)  # fmt: skip
def test_each_language_gets_a_map_of_its_own_sentences(lang, title, text):
    facts = [fact for facts in branches_of(title, text, lang).values() for fact in facts]
    assert map_of(title, text, lang) and len(facts) >= 3 and all(fact in text for fact in facts)


BRIDGE = """Siemens has opened a new bridge over the Rhine after three years of work.
Angela Merkel has promised that the new bridge will stay free of tolls.
Siemens will paint the bridge again after every tenth winter.
"""


def test_a_passing_name_a_broadcaster_and_a_piece_of_a_name_get_no_branch():
    text = f"""{BRIDGE}Radio Marlow was the first to film the new bridge, an engineer told Radio Marlow.
The bridge has already won the Hamburg Prize for its design. A ferry from Oslo passed under the new bridge."""
    assert set(branches_of("Bridge opens", text)) == {"Siemens", "Angela Merkel"}


def test_a_fact_hangs_on_its_subject_and_not_on_a_name_that_qualifies_it():
    text = f"{BRIDGE}Siemens critic Angela Merkel said the bridge was opened a year late."
    assert any("a year late" in fact for fact in branches_of("Bridge opens", text)["Angela Merkel"])


@pytest.mark.parametrize(
    "junk",
    [
        "Siemens workers are pictured on the deck of the new bridge in heavy rain.",
        "Ana Ruiz/Marlow Siemens workers have welded the last span of the new bridge.",
        "Siemens workers stand on the new bridge on Monday, May 3, 2021, in heavy rain.",
        "Watch the opening of the new Siemens bridge over the Rhine in full.",
        "Siemens workers cheer on the new bridge at dawn But Merkel stayed away from the party.",
    ],
)
def test_a_caption_or_an_invitation_is_no_fact(junk):
    assert branches_of("Bridge opens", BRIDGE + junk) == branches_of("Bridge opens", BRIDGE) != {}


def test_only_a_long_article_makes_do_with_lesser_branches():
    text = """The harbour was dredged last winter for the first time in forty years.
The harbour can now take ships that draw eleven metres. The ferry has doubled its sailings since the spring.
The ferry will get a second ramp before the autumn storms.
"""
    chat = "We think that you will like what we have found for you. " * 30
    assert not map_of("Good news at last", text)
    assert set(branches_of("Good news at last", text + chat)) == {"harbour", "ferry"}


WORKS = """Siemens has promised to repay the tolls that it collected during the repairs.
Angela Merkel has called for an inquiry into how Siemens set the tolls.
Merkel will meet the hauliers of the region in June. Siemens has run the crossing for eleven years.
The crossing was built of steel from three countries. Its towers can be seen from the coast.
"""


def test_a_lead_that_names_nobody_hangs_on_a_noun_of_the_headline():
    lead = "About 900 people have been overcharged at the Rhine-2 toll bridge"
    assert branches_of("Rhine-2 users overcharged", f"{lead}.\n{WORKS}")["Rhine-2 toll bridge"] == (lead,)


@pytest.mark.parametrize("before", ["Drivers win back their tolls ", "By Ana Ruiz BONN, Germany, May 3 - "])
def test_the_lead_loses_a_headline_or_byline_that_has_run_into_it(before):
    lead = "Hauliers have won a court case against Siemens over its tolls"
    branches = branches_of("Drivers win back their tolls", f"{before}{lead}.\n{WORKS}")
    assert next(iter(branches.values()))[0] == lead


def test_a_short_article_has_no_map_without_its_lead():
    assert map_of("Siemens repays", WORKS)
    assert not map_of("Good news at last", f"Who would have thought that it could end so well?\n{WORKS}")


def test_an_opening_sentence_with_no_subject_of_its_own_follows_the_one_before():
    lead, rest = BRIDGE.split("\n", 1)
    sequel = "The company spent nine million euros more than it had planned"
    assert branches_of("Bridge opens", f"{lead}\n{sequel}.\n{rest}")["Siemens"][:2] == (lead[:-1], sequel)


@pytest.mark.parametrize(
    "told",
    [
        "Company spokesman Peter Holm said the new bridge was safe. Holm praised the builders of the new bridge.",
        "The Marlow Herald said the new bridge was opened late. The Marlow Herald put the new bridge at $9m.",
    ],
)
def test_a_spokesman_and_a_cited_paper_get_no_branch(told):
    assert set(branches_of("Bridge opens", BRIDGE + told)) == {"Siemens", "Angela Merkel"}


def test_a_noun_that_starts_with_a_digit_is_not_taken_for_a_name():
    lead = tokenise("Race to sell 3G", "Operators have begun a race to sell 3G to people at home.", "en")
    assert "3G" in [naming.entity.name for naming in noun_namings(lead.sentences[-1], lead.title, "en")]
