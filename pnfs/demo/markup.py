"""The outlets' pages and feeds."""

from email.utils import format_datetime
from html import escape
from string import Template
from xml.etree.ElementTree import Element, SubElement, tostring

from pnfs.demo.catalogue import FOLDER, Article

FICTION = "This is fiction: an invented outlet with invented news, made for the PNFS demo."
MOST_READ = 5


def feed(articles: list[Article], origin: str) -> bytes:
    """RSS for one outlet's articles on one topic. Teasers only, so the text has to come from the pages."""
    outlet = articles[0].outlet
    rss = Element("rss", version="2.0")
    channel = _add(
        rss,
        "channel",
        title=outlet.name,
        link=f"{origin}/{outlet.slug}/",
        description=FICTION,
        language=outlet.language,
    )
    for article in articles:
        _add(
            channel,
            "item",
            title=article.title,
            link=origin + article.path,
            guid=origin + article.path,
            description=escape(article.standfirst, quote=False),  # readers take a description as HTML
            pubDate=format_datetime(article.published),
        )
    return bytes(tostring(rss, encoding="utf-8", xml_declaration=True))


def front_page(articles: list[Article]) -> bytes:
    return _fill("front", _masthead(articles[0]), headlines=_links(articles)).encode()


def article_page(article: Article, from_outlet: list[Article], origin: str) -> bytes:
    text = _masthead(article) | {
        "title": article.title,
        "standfirst": article.standfirst,
        "author": article.author,
        "published": article.published.isoformat(timespec="seconds"),
        "date": article.published.date().isoformat(),
    }
    figure = picture_metadata = ""
    if article.picture:
        source, caption = escape(origin + article.picture_path), escape(article.picture.caption)
        figure = f'<figure><img src="{source}" alt="{caption}"><figcaption>{caption}</figcaption></figure>'
        picture_metadata = f'<meta property="og:image" content="{source}">'
    layout = _fill(
        article.outlet.layout,
        text,
        figure=figure,
        body="\n".join(map(_block, article.blocks)),
        most_read=_links([other for other in from_outlet if other != article][:MOST_READ]),
    )
    return _fill("article", text, picture_metadata=picture_metadata, layout=layout).encode()


def _masthead(article: Article) -> dict[str, str]:
    outlet = article.outlet
    return {
        "outlet": outlet.name,
        "home": f"/{outlet.slug}/",
        "language": outlet.language,
        "direction": "rtl" if outlet.language == "ar" else "ltr",
        "fiction": FICTION,
    }


def _fill(file: str, text: dict[str, str], **html: str) -> str:
    template = Template((FOLDER / "layouts" / f"{file}.html").read_text("utf-8"))
    return template.substitute({name: escape(value) for name, value in text.items()}, **html)


def _block(block: str) -> str:
    marker, _, rest = block.partition(" ")
    match marker:
        case "##":
            return f"<h2>{escape(rest)}</h2>"
        case ">":
            return f"<blockquote><p>{escape(rest)}</p></blockquote>"
        case "-":
            return "<ul>" + "".join(f"<li>{escape(item)}</li>" for item in rest.split("\n- ")) + "</ul>"
        case _:
            return f"<p>{escape(block)}</p>"


def _links(articles: list[Article]) -> str:
    return "".join(f'<li><a href="{escape(each.path)}">{escape(each.title)}</a></li>' for each in articles)


def _add(parent: Element, tag: str, **children: str) -> Element:
    element = SubElement(parent, tag)
    for name, text in children.items():
        SubElement(element, name).text = text
    return element
