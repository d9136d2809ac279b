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
