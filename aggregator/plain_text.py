"""The words of a piece of HTML."""

from lxml import etree

BLOCKS = {
    "address", "article", "aside", "blockquote", "br", "dd", "div", "dt", "figcaption", "figure", "footer",
    "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "p", "pre", "section", "table", "tr",
}  # fmt: skip


def plain_text(html: str) -> str:
    """An article's running text, a line for each paragraph. Captions describe pictures, and are left out."""
    root = etree.HTML(f"<body>{html}".encode(errors="replace"), etree.HTMLParser(encoding="utf-8"))
    etree.strip_elements(root, "script", "style", "figcaption", etree.Comment, with_tail=False)
    parts = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        parts.append("\0" if element.tag in BLOCKS else " " if element.tag in ("td", "th") else "")
        parts.append((element.text if event == "start" else element.tail) or "")
    lines = (" ".join(line.split()) for line in "".join(parts).split("\0"))
    return "\n".join(filter(None, lines))
