"""A tag for the parts of a page that hardly ever differ, such as its scripts and its list of keys."""

from typing import Any

from django import template
from django.template.base import FilterExpression, Node, NodeList, Parser, Token
from django.urls import get_script_prefix
from django.utils.translation import get_language

register = template.Library()


@register.tag
def fixed(parser: Parser, token: Token) -> Node:
    """`{% fixed a b %}…{% endfixed %}` is drawn once for each language, and each pair of those values.

    Name all that its content goes by. The values must be few, and the content nobody's own.
    """
    depends_on = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    content = parser.parse(["endfixed"])
    parser.delete_first_token()
    return _Fixed(content, depends_on)


class _Fixed(Node):
    def __init__(self, content: NodeList, depends_on: list[FilterExpression]) -> None:
        self.nodelist, self._depends_on = content, depends_on
        self._drawn: dict[tuple[Any, ...], str] = {}

    def render(self, context: template.Context) -> str:
        key = (get_language(), get_script_prefix(), *(each.resolve(context) for each in self._depends_on))
        if key not in self._drawn:
            self._drawn[key] = self.nodelist.render(context)
        return self._drawn[key]
