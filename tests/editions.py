"""Invented articles, as (title, paragraphs), for tests that run the whole pipeline."""

SPORT = [
    (
        "Harbour Rovers win the cup final on penalties",
        [
            "Harbour Rovers won the football cup final on Saturday after their goalkeeper saved two penalties.",
            "The striker had scored a late goal to level the match, and the coach praised the whole team.",
            "Fans filled the stadium long after the referee had ended the last game of the league season.",
        ],
    ),
    (
        "Teenager reaches the tennis semi-final",
        [
            "A qualifier reached the semi-final of the tennis tournament by beating the champion in three sets.",
            "She broke serve twice in the last set, and saved a match point on the centre court.",
            "Her coach said that the victory would lift the young player into the top fifty of the rankings.",
        ],
    ),
    (
        "Marathon record falls in the rain",
        [
            "The national marathon record fell on Sunday when a club runner won the race by two minutes.",
            "The athlete, who missed the Olympic team through injury, led from the start and took the gold medal.",
            "Her training partner finished second, and both qualify for the athletics championships.",
        ],
    ),
]
BUSINESS = [
    (
        "Bank raises interest rates as inflation climbs",
        [
            "The central bank raised interest rates on Thursday, after inflation climbed for a fifth month.",
            "Economists expect mortgage costs to rise, and investors sold shares as the market opened.",
            "The bank cut its forecast of economic growth, and blamed prices and weak exports.",
        ],
    ),
    (
        "Bicycle maker doubles its profits",
        [
            "A bicycle company doubled its quarterly profits, as sales and revenue grew in every market.",
            "Its chief executive promised shareholders a dividend, and a second bicycle factory.",
            "Analysts said that the firm could become a takeover target, and its shares rose sharply.",
        ],
    ),
]
SCIENCE = [
    (
        "Telescope finds water around a distant planet",
        [
            "Astronomers using a space telescope have found water vapour around a planet of a distant star.",
            "The scientists measured starlight as the planet crossed its orbit, the study in a journal says.",
            "Researchers hope that the telescope will discover other molecules across the galaxy.",
        ],
    ),
    (
        "Volcano wakes after three centuries",
        [
            "A volcano that slept for three centuries has begun to erupt, geologists reported on Monday.",
            "Scientists recorded lava and ash above the crater, and collected samples for their research.",
            "The volcano is far from any town, and the eruption may teach researchers how magma rises.",
        ],
    ),
]


def opml(feeds):
    """From a mapping of folder to address."""
    outlines = "".join(
        f'<outline text="{name}"><outline xmlUrl="{url}"/></outline>' for name, url in feeds.items()
    )
    return f'<?xml version="1.0"?><opml version="2.0"><body>{outlines}</body></opml>'


def publish_edition(publisher):
    """Serve all of them, and return the OPML."""
    sections = {"Sports": SPORT, "Business": BUSINESS, "Science": SCIENCE}
    return opml({name: publisher.publish(articles, f"/{name}") for name, articles in sections.items()})
