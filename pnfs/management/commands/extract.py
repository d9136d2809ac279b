from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from aggregator.addresses import public_address
from aggregator.news_filter.document import PageTooComplex
from aggregator.news_filter.filtering import filter_page
from pnfs.management.batch import BatchCommand, Row


class Command(BatchCommand):
    help = "Prints the title and text of the article in each row (id, url, html) of a JSON Lines file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def results(self, **options: Any) -> Iterator[Row]:
        for row in self.rows(options["file"], required={"html": str}, optional={"url": str}):
            try:
                page = filter_page(row["html"], public_address(row.get("url", "")))
            except PageTooComplex as error:
                self.complain(f"{options['file']}, row {row['id']!r}", error)
            else:
                yield {"id": row["id"], "title": page.title, "text": page.text}
