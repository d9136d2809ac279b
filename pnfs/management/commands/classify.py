from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from aggregator.topics import Topic
from language.detection import detect_language, primary_code
from language.document import tokenise
from pnfs.management.batch import BatchCommand, Row
from recommender.fitting import fit
from recommender.seed_words import seeds_for
from recommender.topic_models import rows_by_value
from summarizer.findings import analyse
from summarizer.term_statistics import TermStatistics
from summarizer.term_vector import TermVector

BATCH = 500  # documents in memory at once; each is weighed against its batch and all earlier ones


class Command(BatchCommand):
    help = (
        "Prints the topic of each row (id, title, text, lang) of a JSON Lines file. Rows that have a topic "
        "train the model; with none, the answer is one of the nine built-in topics."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def results(self, **options: Any) -> Iterator[Row]:
        optional = {"title": str, "lang": str, "topic": str}
        rows = list(self.rows(options["file"], required={"text": str}, optional=optional))
        labels = [row["topic"] for row in rows if row.get("topic")]
        # Seeds help only where the file's labels are the built-in topics.
        seeded = set(labels) <= set(Topic.values)
        default = max(dict.fromkeys(labels), key=labels.count, default=Topic.WORLD.value)

        for lang, places in rows_by_value([_language(row) for row in rows]).items():
            batch = [rows[place] for place in places]
            vectors = list(_vectors(batch, lang))
            examples = defaultdict(list)
            for row, vector in zip(batch, vectors, strict=True):
                if row.get("topic"):
                    examples[row["topic"]].append(vector)
            if seeded or examples:
                model = fit(examples, seeds_for(lang) if seeded else {})
                for row, guess in zip(batch, model.guesses(vectors), strict=True):
                    row["topic"] = row.get("topic") or guess
        return ({"id": row["id"], "topic": row.get("topic") or default} for row in rows)


def _language(row: Row) -> str:
    return primary_code(row.get("lang", "")) or detect_language(f"{row.get('title', '')}\n{row['text']}")


def _vectors(rows: list[Row], lang: str) -> Iterator[TermVector]:
    statistics = TermStatistics()
    for start in range(0, len(rows), BATCH):
        documents = [tokenise(row.get("title", ""), row["text"], lang) for row in rows[start : start + BATCH]]
        for document in documents:
            statistics.add_document(document)
        for document in documents:
            yield analyse(document, [statistics]).terms
