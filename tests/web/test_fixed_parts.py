from django.template import Context, Template
from django.utils import translation


def test_a_fixed_part_is_drawn_once_for_each_value_and_language():
    part = Template("{% fixed kind %}{% translate 'January' %} {{ kind }} {{ other }}{% endfixed %}")

    def drawn(kind, other):
        return part.render(Context({"kind": kind, "other": other}))

    assert [drawn("<a>", 1), drawn("<a>", 2), drawn("b", 3)] == [
        "January &lt;a&gt; 1",
        "January &lt;a&gt; 1",
        "January b 3",
    ]
    with translation.override("de"):
        assert drawn("b", 4) == "Januar b 4"


def test_the_fixed_parts_of_a_page_follow_the_reader_and_the_page(client, reader):
    assert "tags.js" not in client.get("/latest/").text
    client.force_login(reader)
    assert "tags.js" in (latest := client.get("/latest/").text)
    assert '<a href="/latest/" aria-current="page">Latest' in latest
    assert '<a href="/latest/">Latest' in client.get("/saved/").text
    assert '<a href="/topics/world/" aria-current="page">' in client.get("/topics/world/").text

    type(reader).objects.update(theme="dark")
    assert '<meta name="theme-color" content="#171614">' in client.get("/latest/").text
