"""What a fetched page does to its article."""

from django.utils.translation import gettext as _

from aggregator.fetch_errors import FetchError
from aggregator.fetcher import Response
from aggregator.models import Article, ArticleBody
from aggregator.news_filter import FilteredPage, decode_page, filter_page
from aggregator.plain_text import plain_text
from language.detection import detect_language


def read_page(article: Article, response: Response) -> FilteredPage:
    if "Content-Type" in response.headers and "html" not in response.headers.get_content_type():
        raise FetchError(_("The link does not lead to a web page."))
    page = filter_page(decode_page(response.body, response.charset), response.url)
    if len(plain_text(page.html)) < max(1, len(article.teaser) // 2):
        raise FetchError(_("No article was found on the page."))
    return page


def record_page(article: Article, page: FilteredPage) -> None:
    ArticleBody.objects.filter(article=article).update(html=page.html)
    Article.objects.filter(pk=article.pk).update(
        origin=Article.Origin.PAGE,
        page_error="",
        picture_url=page.picture_url or article.picture_url,
        lang=detect_language(f"{article.title}\n{plain_text(page.html)[:1000]}", page.lang or article.lang),
    )


def record_page_failure(article: Article, error: FetchError) -> None:
    """The article keeps the text that it has."""
    Article.objects.filter(pk=article.pk, origin=Article.Origin.EXCERPT).update(page_error=str(error))
