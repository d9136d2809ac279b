import json
from typing import Any

from aggregator.models import Article
from aggregator.plain_text import plain_text
from pnfs.management.site import SiteCommand


class Command(SiteCommand):
    help = "Print every stored article, private feeds' too, as a line of JSON."

    def handle(self, *args: Any, **options: Any) -> None:
        articles = Article.objects.select_related("body", "analysis", "placement")
        # One row for an address, in however many scopes. A reprint is another outlet's article.
        seen = set()
        for article in articles.order_by("pk").iterator(chunk_size=200):
            address = article.placement.own_key if hasattr(article, "placement") else article.twin_key
            if address not in seen:
                seen.add(address)
                self.stdout.write(json.dumps(_row(article)))


def _row(article: Article) -> dict[str, Any]:
    keywords = article.analysis.keywords if hasattr(article, "analysis") else []
    return {
        "url": article.url,
        "title": article.title,
        "text": plain_text(article.body.html),
        "lang": article.lang,
        "topic": article.topic,
        "published": article.published.isoformat(),
        "keywords": [keyword["word"] for keyword in keywords],
        "story": article.placement.story_id if hasattr(article, "placement") else f"article-{article.pk}",
        "page": article.get_absolute_url(),
    }
