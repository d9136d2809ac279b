import pytest

from aggregator.markup.reporting import reporting_of

LEAD = "A ferry ran aground off Skarvik on Monday, and all 212 passengers were taken off by lifeboats."
MORE = "The coastguard said that the hull was holed, and that tugs would try to free it at high tide."


@pytest.mark.parametrize(
    "box",
    [
        "<figure><img src='a.jpg'><p>The ferry at dawn.</p></figure>",
        "<p><a href='/other'>Ten wrecks that you can visit</a></p>",
        "<p><small>Prices were right at the time of writing.</small></p>",
        "<p>By Ada Lind and Tom Berg</p>",
        "<p>Ada Lind is a senior reporter for the Courier.</p>",
        "<p>FILE - In this Jan. 3, 2020 file photo, the ferry leaves port.</p>",
        "<p>The ferry leaves port. (AP Photo/Ada Lind)</p>",
        "<p>The ferry leaves port. Ada Lind/Getty Images</p>",
        "<p>READ MORE: Ten wrecks that you can visit</p>",
        "<p>The post Ferry aground appeared first on The Courier.</p>",
        "<p>The post Aground! Is the ferry safe? appeared first on The Courier.</p>",
        "<p>Artykuł Prom na mieliźnie! pochodzi z serwisu Kurier.</p>",
        "<p>© Ада Линд</p>",
        "<p>（记者 林达）</p>",
    ],
)
def test_what_is_not_reporting_is_left_out(box):
    assert reporting_of(f"<p>{LEAD}</p>{box}<p>{MORE}</p>") == f"{LEAD}\n{MORE}"


@pytest.mark.parametrize(
    "run_in",
    ["Rescuers reach the ferry (Getty)", "ADA LIND, HOST:", "Advertisement", "(Reporting by Ada Lind)."],
)
def test_furniture_that_was_run_into_a_paragraph_is_cut_out_of_it(run_in):
    assert reporting_of(f"{LEAD} {run_in} {MORE}") == f"{LEAD} {MORE}"


def test_italics_are_a_note_only_at_the_end():
    note = "<p><em>Ada lives by the sea.</em></p>"
    assert reporting_of(f"<p>{LEAD}</p><p>{MORE}</p>{note}") == f"{LEAD}\n{MORE}"
    assert "Ada lives" in reporting_of(f"{note}<p>{LEAD}</p><p>{MORE}</p>")


@pytest.mark.parametrize(
    "text",
    [
        "Getty Images sued the maker of a drawing program. Getty Images said that it would not settle.",
        "OSLO (Reuters) - Credit card debt rose, a photo agency told AFP.",
        "By Monday the ferry was afloat. Mr. Lind, an editor, saw it.",
    ],
)
def test_news_that_only_sounds_like_furniture_stays(text):
    assert reporting_of(f"<p>{text}</p>") == text


def test_a_teaser_that_is_one_link_stays():
    assert reporting_of(f"<p><a href='/ferry'>{LEAD}</a></p>") == LEAD


def test_the_start_of_the_reporting_can_be_had_alone():
    html = f"<p>Photo: Ada Lind</p><p>{LEAD}</p><p>{MORE}</p><p>{LEAD}</p>"
    assert reporting_of(html, enough=len(LEAD) + 1) == f"{LEAD}\n{MORE}"
