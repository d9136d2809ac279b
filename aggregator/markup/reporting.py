"""Extracts an article's reporting, for analysis: its text without captions, credits, bylines and boxes.

The markup shows most of these. The rest were run into the text, and give themselves away by their wording.
The patterns are model-written. A real sentence that is lost costs more than a caption that stays.
"""

import math
import re

from lxml import etree

from aggregator.markup.plain_text import one_line, parse_fragment, text_of_tree

LONGEST_BOX = 400  # characters

_AGENCY = r"(?:Getty(?: Images)?|GETTY(?: IMAGES)?|Reuters|REUTERS|AFP|AP(?: Photo)?|EPA|Shutterstock|Alamy)"
_NAME = r"[A-Z][\w.'’-]+(?: [A-Z][\w.'’-]*){1,3}"
# A credit ends a caption, so what leads up to it goes too.
_CREDIT = re.compile(
    r"[(\[](?:(?i:(?:file |ap )?(?:photo(?:graph)?|image|picture|credit|foto|fot|фото)s?(?: credit)?"
    r"(?: ?[:/.]| by | courtesy ))[^()\[\]]{2,120}"
    r"|[^()\[\]]{0,80}(?:Getty|GETTY|Shutterstock|Alamy)(?: Images| IMAGES)?(?:[/,][^()\[\]]{0,30})?"
    rf"|{_NAME} ?/ ?{_AGENCY}|{_AGENCY} ?/ ?{_NAME})[)\]]"
    rf"|(?:{_NAME}|{_AGENCY})(?:/\w+)?(?:/| via ){_AGENCY}(?:/{_AGENCY})?(?: hide caption)?(?= [A-Z\"“]|$)"
    rf"|\b(?:Photograph|Photo|Credit|Foto|Fot)[:.] {_NAME}(?:/[\w ]{{2,30}})?$"
    r"|\b(?i:hide caption)\b(?: \d+ of \d+)?"
)
# What goes by itself: a speaker's label in a transcript, a player's controls, a signature.
_LABEL = re.compile(
    r"(?:[A-Z][A-Z.'’-]+ ){0,3}[A-Z][A-Z'’-]+, (?:HOST|BYLINE|ANCHOR|CORRESPONDENT): ?|\(SOUNDBITE [^()]*\)"
    r"|(?:^|(?<=[.!?\"”] ))(?:Getty Images|GETTY(?: IMAGES)?|Advertisement|ADVERTISEMENT"
    r"|Image (?:copyright|caption)|Media caption|Enlarge this image|Story continues below)(?= [A-Z\"“]|$)"
    r"|^(?:Photo|Video|Image)(?= (?:[A-Z]{3}|(?:The|An?|In|On|When|We|It) ))|^Photo(?= [A-Z][a-z]+ [a-z])"
    r"|(?:Continue reading|Read more|Read the full (?:story|article)|Czytaj (?:więcej|dalej))"
    r"(?: ?(?:\.\.\.|[…»›→>]+))?$"
    rf"|(?:Illustration|Photo|Image)(?: by|:) {_NAME} / (?:The )?[A-Z]\w+(?: Images)?"
    r"|^© ?[A-Za-z][A-Za-z ./-]{2,60}(?=«|[А-Я][а-я]* [а-я])"
    r"|[(（](?<![讯电].)(?:本报)?(?:记者|通讯员|实习生|责任编辑|编辑)[^()（）]{2,30}[)）]"
    r"|■ ?関連(?:記事|リンク|サイト|情報).*"
)
# The line that a blog's software adds to each teaser. The headline in it may have a full stop of its own.
_SIGNATURE = re.compile(
    r"(?:The post .{5,300} (?:appeared first|first appeared) on|Artykuł .{5,300} pochodzi z serwisu)\b.*"
)
# A sentence that is a caption, a byline, a biography or a notice: by how it opens, or by what is in it.
_OPENING = re.compile(
    r"(?:FILE(?: PHOTO)?|File(?: photo)?|Photos?|PHOTOS?|Pictured|Image|Caption|Credit"
    r"|Фото|Foto|写真|图片?|الصورة)"
    r"(?: ?[:：]| [-–—] )|In this [^.]{0,12}(?:\. )?[^.]{0,40}\b(?:photo|image)\b|На (?:фото|снимке)\b|图为"
    r"|(?i:read (?:more|also|next)|see also|related(?: \w+)?|also read|czytaj (?:też|także|również)"
    r"|zobacz (?:też|także)|lesen sie auch|lire aussi|читайте также|اقرأ أيضا) ?:|Также по теме"
    r"|\(?(?:Additional reporting|Reporting|Writing|Editing) by [A-Z]"
    rf"|By {_NAME}(?:(?:,| and) {_NAME})*(?:$| ?\|)|Follow [^.]{{2,40}} on (?:Twitter|Facebook|Instagram|X)\b"
    rf"|{_NAME} is an? (?:[\w-]+ ){{0,3}}(?:reporter|writer|correspondent|columnist|editor)"
    r" (?:for|at|based|covering|who covers)\b"
    r"|(?:Sign up|Subscribe) (?:for|to|here|now)\b|Click here\b|©|Copyright (?:© ?)?\d{4}"
)
_INSIDE = re.compile(
    r"file photo\b|All [Rr]ights [Rr]eserved|may not be published, broadcast"
    r"|contributed to this (?:report|story|article)"
    r"|contributed reporting|版权所有|不得转载|無断転載|Все права защищены|الحقوق محفوظة"
    # A caption is in the present tense, and ends with its date.
    r"|\b(?:speaks?|listens?|delivers|performs?|attends?|arrives?|walks?|stands?|holds?|poses?"
    r"|(?:is|are) seen) .{5,200} [A-Z][a-z]{2,8}\.? \d\d?, 20\d\d\. ?$"
)
_SENTENCE_END = re.compile(
    r"""(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z][a-z]{2}\.)"""
    r"""["”’»]? +(?![a-z\d])|[。！？] ?"""
)
# Most lines have none of these, and a plain search is many times quicker than the patterns.
_CUES = (  # noqa: SIM905
    "hoto|HOTO|mage|redit|aption|Getty|GETTY|Shutterstock|Alamy|/|Pictured|Fot| via |Video|FILE|File|©"
    "|HOST|BYLINE|ANCHOR|CORRESPONDENT|SOUNDBITE|dvertisement|ADVERT|continues below|Read |READ |reading"
    "|See also|SEE ALSO|Related|RELATED|lso read|ting by|By |Follow|reporter|writer|correspondent|columnist"
    "|editor|Sign up|Subscribe|Click|Copyright|The post|eserved|be published|contributed|Czytaj|CZYTAJ"
    "|Artykuł|Zobacz|ZOBACZ|Lesen|Lire|ото|снимке|акже|защищены|图|记者|编辑|通讯员|实习生|版权|转载|写真|関連|転載"
    "|الصورة|اقرأ|محفوظة|, 20"
).split("|")


def reporting_of(html: str, enough: float = math.inf) -> str:
    """The text to analyse, a line for each paragraph. No line is added once there are `enough` characters."""
    if "<" not in html and "&" not in html:
        return without_furniture(one_line(html))
    root = parse_fragment(html)
    for box in _boxes(root):
        box.tag = "figcaption"
    return without_furniture(text_of_tree(root), enough)


def without_furniture(text: str, enough: float = math.inf) -> str:
    """Plain text without the captions, credits, bylines and notices that its wording gives away."""
    cues = [cue for cue in _CUES if cue in text]
    lines, length = [], 0
    for line in text.split("\n"):
        if kept := _cleaned(line) if any(map(line.__contains__, cues)) else line:
            lines.append(kept)
            if (length := length + len(kept)) >= enough:
                break
    return "\n".join(lines)


def _boxes(root: etree._Element) -> list[etree._Element]:
    """The short blocks that the markup sets apart from the running text, if there is any such text."""
    blocks = [block for block in root.iter("p", "li") if (block.text or "").strip() or _length(block)]
    apart = [block for block in blocks if _is_all_in(block, "a") or _is_all_in(block, "small")]
    for block in reversed(blocks):  # closing notes in italics are about the writer or the source
        if not _is_all_in(block, "em", "i") and block not in apart:
            break
        apart.append(block)
    apart += [each for each in root.iter("figure") if each.find(".//img") is not None]
    boxes = [box for box in dict.fromkeys(apart) if 0 < _length(box) <= LONGEST_BOX]
    return boxes if boxes and 2 * sum(map(_length, boxes)) < _length(root) else []


def _length(element: etree._Element) -> int:
    return sum(len(text.strip()) for text in element.itertext())


def _is_all_in(block: etree._Element, *tags: str) -> bool:
    if (block.text or "").strip():
        return False
    return sum(map(_length, block.iter(*tags))) >= _length(block) - 1  # but for a full stop


def _cleaned(line: str) -> str:
    parts, start, line = [], 0, _SIGNATURE.sub("", line)
    for credit in _CREDIT.finditer(line):
        *before, caption = _sentences(line[start : credit.start()].strip()) or [""]
        parts += before if len(caption) <= LONGEST_BOX else [*before, caption]
        start = credit.end()
    parts += _sentences(line[start:].strip())
    unlabelled = (_LABEL.sub("", part.rstrip()).lstrip() + " " * part.endswith(" ") for part in parts)
    kept = (part for part in unlabelled if not _OPENING.match(part) and not _INSIDE.search(part))
    return " ".join("".join(kept).split())


def _sentences(text: str) -> list[str]:
    """A rough split, which needs no tokeniser. Each sentence keeps the space after it."""
    ends = [found.end() for found in _SENTENCE_END.finditer(text)]
    return [text[a:b] for a, b in zip([0, *ends], [*ends, len(text)], strict=True) if a < b]
