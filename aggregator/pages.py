"""What a fetched page does to its article."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from aggregator import site_rules, twins
from aggregator.dates import parse_date
from aggregator.entries import EARLIEST_DATE
from aggregator.fetch_errors import FetchError
from aggregator.fetcher import Response
from aggregator.models import Article, ArticleBody
from aggregator.news_filter.blocks import letters_of
from aggregator.news_filter.document import DEEPEST, MOST_ELEMENTS, PageTooComplex, decode_page
from aggregator.news_filter.filtering import FilteredPage, filter_page
from aggregator.news_filter.verdict import Expected, Refusal, judge
from aggregator.plain_text import one_line, plain_text
from aggregator.sanitiser import first_picture
from language.detection import detect_language


@dataclass(frozen=True)
class Page:
    url: str  # after redirects
    content: FilteredPage


def read_page(article: Article, response: Response) -> Page:
    """The slow half, which only reads. Raises FetchError if the page is not the article."""
    if "Content-Type" in response.headers and "html" not in response.headers.get_content_type():
        raise FetchError(_("The link does not lead to a web page."))
    host = site_rules.host_of(response.url)
    rule, spot_check = site_rules.rule_for(host, article.scope)
    try:
        page = filter_page(decode_page(response.body, response.charset), response.url, rule, spot_check)
    except PageTooComplex:
        cause = _("The page has more than %(most)d elements, or nests them over %(deepest)d deep.")
        raise FetchError(cause % {"most": MOST_ELEMENTS, "deepest": DEEPEST}) from None
    expected = (
        Expected(article.url)
        if article.pasted_by_id
        else Expected(article.url, article.title, article.teaser)
    )
    seen_before = site_rules.has_seen_text(host, article, page.text)
    if refusal := judge(
        page.title, page.text, page.metadata, page.signs, response.url, expected, seen_before
    ):
        raise FetchError(_in_words(refusal))
    return Page(response.url, page)


def record_page(article: Article, page: Page) -> list[Article]:
    """Call it in a transaction. Returns the articles to analyse: this one, and any that a rule cleaned."""
    content, body = page.content, ArticleBody.objects.select_related("article").get(article=article)
    is_from_feed = body.article.origin != Article.Origin.PAGE
    feed_has_more = is_from_feed and len(letters_of(plain_text(body.html))) > len(letters_of(content.text))
    if not feed_has_more:
        ArticleBody.objects.filter(article=article).update(html=content.html)
    origin = Article.Origin.FEED if feed_has_more else Article.Origin.PAGE
    fields = {"origin": origin, "page_error": "", **_facts(body.article, content)}
    Article.objects.filter(pk=article.pk).update(**fields)
    article.title = str(fields.get("title", body.article.title))
    twins.adopt_canonical(article, content.metadata.canonical or page.url)
    return [article, *site_rules.learn_from(site_rules.host_of(page.url), article, content)]


def record_page_failure(article: Article, error: FetchError) -> None:
    """The article keeps the text that it has."""
    Article.objects.filter(pk=article.pk, origin=Article.Origin.EXCERPT).update(page_error=str(error))


def _facts(article: Article, page: FilteredPage) -> dict[str, object]:
    """The feed's title, date and author win. The page fills in what no feed gave."""
    metadata = page.metadata
    title = (page.title or article.title) if article.pasted_by_id else article.title
    facts: dict[str, object] = {
        "author": article.author or metadata.author,
        "picture_url": metadata.picture_url or article.picture_url or first_picture(page.html),
        "lang": detect_language(f"{title}\n{page.text[:1000]}", metadata.lang or article.lang),
    }
    if article.pasted_by_id:
        teaser = metadata.description or one_line(page.text, 300)
        facts |= {"title": title, "source": metadata.site_name or article.source, "teaser": teaser}
    if metadata.date and not article.entries.filter(claimed_date__gt=EARLIEST_DATE).exists():
        date = parse_date(metadata.date)
        if date and date > EARLIEST_DATE:
            facts["published"] = min(date, article.first_seen)
    return facts


def _in_words(refusal: Refusal) -> str:
    return {
        Refusal.EMPTY: _("No article was found on the page."),
        Refusal.WALL: _("The page asks for a subscription, a sign-in or consent, or reports an error."),
        Refusal.INDEX: _("The link leads to a list of articles, not to one."),
        Refusal.OTHER_PAGE: _("The page does not hold this article."),
    }[refusal]
