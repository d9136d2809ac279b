"""No file takes much memory, whatever is past a limit is refused, and a site accepts its own downloads."""

import gzip
import io
import json
import random
import threading
import tracemalloc
import zipfile
from contextlib import ExitStack

import pytest
from django.core.exceptions import ValidationError
from filelock import FileLock
from hypothesis import given, settings
from hypothesis import strategies as st

from aggregator.models import ArticleBody
from reading import marks
from recommender.models import Keyword
from recommender.profile.snapshots import MOST_REMOVED_KEYWORDS
from tests.factories import as_reader, make_article, make_feed
from tests.web.reader_data.conftest import download, upload
from tests.web.reader_data.foreign.samples import OPML
from web.reader_data import files, json_stream, records, turns
from web.reader_data.json_stream import JsonStream

HEAD = b'{"format":"pnfs-reader","version":1,'
MANY = 11_000_000


@pytest.mark.parametrize(
    ("start", "repeated", "end", "message"),
    [
        (b"[", b"0,", b"0]", "limit of 50000 items"),
        (b"[", b"{},", b"{}]", "limit of 50000 items"),
        (b'[{"title":"', b"a", b'"}]', "larger than the limit of 10 MB"),
        (b"[[", b'"' + b"a" * 5000 + b'",', b"0]]", "limit of 4500000 characters"),
        (b'[{"alternate":[', b"{},", b"{}]}]", "limit of 100000 values"),
        (HEAD + b'"interests":{"topics":[', b"[],", b"[]]}}", "limit of 100000 values"),
        (HEAD, b'"items":[],', b'"a":0}', "limit of 100000 values"),
        (HEAD + b'"account":', b'{"a":', b"", "nested deeper"),
        (b"", b" ", b"[]", "larger than the limit of 10 MB"),
    ],
    ids=["zeros", "empty items", "string", "strings", "links", "interests", "members", "nesting", "spaces"],
)
def test_a_small_file_that_unpacks_to_a_monster_is_refused_in_little_memory(start, repeated, end, message):
    file = io.BytesIO(gzip.compress(start + repeated * (MANY // len(repeated)) + end, compresslevel=1))
    tracemalloc.start()
    try:
        with pytest.raises(ValidationError) as refusal:
            files.read_file(file, rest=lambda: None)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert message in refusal.value.message
    assert peak < 25_000_000


@pytest.mark.parametrize(
    "file",
    [
        b"7", b"{}", b"[] []", b"[\xff]", b'[{"title":"\\udc00"}]', b"[1e99999999999999999999]",
        b'[{"published":' + b"9" * 5000 + b"}]", gzip.compress(b"[]")[:-3], b'{"items":3}',
    ],
    ids=range(9),
)  # fmt: skip
def test_what_is_no_json_of_ours_is_refused(reader, file):
    assert upload(reader, file).context["form"].errors["file"]


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**62), 2**62)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)


@settings(max_examples=25)
@given(
    st.lists(JSON, max_size=4),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    st.booleans(),
)
def test_pieces_are_what_the_standard_library_reads(elements, encoding, packed):
    content = json.dumps({"items": elements, "last": 1}, ensure_ascii=packed).encode(encoding)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_stream, "CHUNK", 301 if packed else 7)
        stream = JsonStream(
            io.BytesIO(gzip.compress(content) if packed else content), ["items"], lambda: None
        )
        assert [piece.value for piece in stream] == [[], *elements, 1]


def test_markup_that_would_swell_keeps_its_words(reader):
    swelling = f'<base href="http://127.0.2.9/{"a" * 7000}/">' + "<a href=x>tide</a>" * 100_000
    texts = [swelling + "<script>&lt;b&gt;The end", "<p><em>Plain</em></p>"]
    items = [{"originId": f"http://127.0.2.9/{at}", "content": text} for at, text in enumerate(texts)]

    assert upload(reader, items).context["report"].stripped == 1

    stripped, plain = reader.pasted.order_by("url").values_list("body__html", flat=True)
    assert stripped.count("tide") == 100_000
    assert stripped.endswith("&lt;b&gt;The end</p>")
    assert plain == texts[1]


@pytest.mark.parametrize("limit", ["articles", "packed", "unpacked"])
def test_a_download_past_a_limit_comes_in_parts_that_each_import(reader, other_reader, monkeypatch, limit):
    feed, noise = make_feed(reader), random.Random(0)
    articles = [make_article(f"Post {number}", noise.randbytes(40_000).hex(), feed) for number in range(9)]
    marks.save_for_later(reader, [article.pk for article in articles])
    if limit == "articles":
        monkeypatch.setitem(records.MOST_IN_A_FILE, "articles", 4)
    elif limit == "packed":
        monkeypatch.setattr(files, "SIZE_LIMIT", 300_000)
    else:
        monkeypatch.setattr(json_stream, "UNPACKED_LIMIT", 300_000)

    archive = zipfile.ZipFile(io.BytesIO(download(reader)))

    saved = [upload(other_reader, archive.read(name)).context["report"].saved for name in archive.namelist()]
    assert len(saved) > 1
    assert sum(saved) == other_reader.marks.count() == 9
    assert other_reader.feeds.count() == 1


def test_the_most_that_a_reader_can_store_imports(reader, other_reader):
    article = make_article("Long", feed=make_feed(reader))
    ArticleBody.objects.update(html="𝄞" * (records.LONGEST_TEXT + 1))
    marks.save_for_later(reader, [article.pk])
    words = [f"word{number}" for number in range(MOST_REMOVED_KEYWORDS + 600)]
    Keyword.objects.bulk_create(Keyword(reader=reader, text=word, key=word, removed=True) for word in words)
    reader.mutes.create(kind="word", value=" long" * 400 + " ", label="long")

    upload(other_reader, download(reader))

    copy = other_reader.pasted.get()
    assert (copy.body.html.count("𝄞"), copy.origin) == (records.LONGEST_TEXT, "excerpt")
    assert other_reader.mutes.get().value == reader.mutes.get().value
    assert other_reader.keywords.filter(key=words[-1]).exists()


def test_a_mute_too_long_for_an_index_is_cut_after_a_word(reader):
    value = f" {random.Random(0).randbytes(3000).hex(' ', 4)} "
    mutes = [{"kind": "word", "value": value, "label": "Long"}]
    interests = {"topics": [], "keywords": [], "mutes": mutes, "learning_reset_at": None}

    upload(reader, {"format": "pnfs-reader", "version": 1, "interests": interests})

    assert reader.mutes.get().value == value[:2593]


def test_a_busy_site_says_so_and_one_reader_cannot_make_it_busy(reader, other_reader, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT", 0)
    with ExitStack() as working:
        working.enter_context(turns.turn_of(reader.pk))
        assert "busy" in upload(reader, OPML).context["form"].errors["file"][0]
        assert upload(other_reader, OPML).context["report"]
        working.enter_context(turns.turn_of(0))
        assert "busy" in as_reader(other_reader).get("/settings/data/export/", follow=True).text
    assert upload(reader, OPML).context["report"]


def test_a_reader_who_has_a_turn_in_another_web_process_gets_none_here(reader, settings, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT", 0)
    with FileLock(settings.PNFS_DATA_DIR / f"turns/{reader.pk}.lock"):
        assert "busy" in upload(reader, OPML).context["form"].errors["file"][0]
    assert upload(reader, OPML).context["report"]


def test_a_turn_passes_to_whoever_waits():
    order = []

    def wait():
        with turns.turn_of(1):
            order.append("second")

    with turns.turn_of(1):
        (waiter := threading.Thread(target=wait)).start()
        order.append("first")
    waiter.join()
    assert order == ["first", "second"]
