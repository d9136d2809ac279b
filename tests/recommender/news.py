"""Invented news, analysed as the pipeline would."""

from collections import Counter

import numpy as np

from aggregator.articles.change_log import note_changed
from recommender.for_you.front_page import for_you
from stories.models import Placement, Relation, Story
from summarizer.terms.vector import TERM, term_id
from tests.factories import analysed, make_article

HEADLINES = {
    "sports": [
        "Striker scores late goal as Northbridge rescue derby",
        "Veteran bowler takes six wickets on rainy cricket morning",
        "Tennis qualifier survives tiebreak to reach quarterfinal",
        "Golfer sinks long birdie putt at Elmhurst fairway",
        "Heavyweight boxer lands knockout in ninth bout",
        "Marathon runner earns Olympic medal despite blisters",
        "Quarterback throws four touchdowns in playoff rout",
        "Rugby flanker banned after reckless scrum tackle",
        "Cyclist escapes peloton for mountain podium",
        "Hockey goalie stops every puck for Harbour squad",
        "Baseball pitcher lasts eleven innings for tired roster",
        "Swimmer collects championship trophy before roaring arena",
    ],
    "business": [
        "Retailer warns shareholders of thinner quarterly profit",
        "Lenders lift mortgage costs as inflation lingers",
        "Carmaker agrees merger with indebted supplier",
        "Crude exporters fear tariff on each barrel",
        "Airline creditors approve bankruptcy restructuring",
        "Factory payrolls shrink while unemployment climbs",
    ],
    "science": [
        "Astronomers aim telescope at faint distant galaxy",
        "Dinosaur fossil reveals unknown feathered species",
        "Physicists trap neutrino in quantum experiment",
        "Antarctic glacier sheds ice as ocean warms",
        "Geologists map magma beneath sleeping volcano",
        "Lunar rover drills crater for mineral samples",
    ],
    "health": [
        "Measles outbreak prompts vaccination clinics",
        "Surgeons perform rare kidney transplant",
        "Insulin pill eases diabetes symptoms",
        "Poor sleep linked to dementia and depression",
        "Midwives say maternity wards lack nurses",
        "Chemotherapy halts prostate tumour in most patients",
    ],
}
GERMAN = {
    "sports": [
        "Stürmer trifft spät und rettet das Derby",
        "Trainer nach der fünften Niederlage entlassen",
        "Schwimmerin holt Gold bei der Meisterschaft",
    ],
    "business": [
        "Händler warnt seine Aktionäre vor sinkendem Gewinn",
        "Banken erhöhen die Zinsen für Baukredite",
        "Zulieferer meldet Insolvenz an",
    ],
    "science": [
        "Sternforscher entdecken mit neuem Fernrohr eine ferne Milchstraße",
        "Versteinerte Knochen gehören zu einer unbekannten Saurierart",
        "Raumsonde funkt Bilder von einem Kometen",
    ],
}
STORM = "Hurricane Odalys batters Cuba, flooding Santiago and toppling pylons"
DEVELOPMENT = "Hurricane Odalys leaves Cuba for Bahamas, where Nassau shuts harbours"
RELATED = "Cuba counts cost of Hurricane Odalys as farmers, hoteliers and insurers survey ruined coast"


def publish(title, text="", **fields):
    return analysed(make_article(title, text, **fields))


def in_one_story(articles):
    story = Story.objects.create()
    Placement.objects.bulk_create(Placement(article=article, story=story) for article in articles)
    note_changed(article.pk for article in articles)


def relate(article, other):
    Relation.objects.create(article=article, other=other, likeness=0.8)
    note_changed([article.pk])


def picked(reader, count=None):
    reader.picked_count = reader.picked_count if count is None else count
    return [pick.article for pick in for_you(reader).picked]


def vector(**weights):
    return np.array([(term_id(term), 1, weight) for term, weight in weights.items()], TERM)


def kinds(reader):
    return Counter(pick.reason.kind for pick in for_you(reader).picked)
