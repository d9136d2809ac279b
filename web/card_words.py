"""What cards say, in the reader's language. It is here because `makemessages` cannot read Jinja."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _


class CardWords:
    def __init__(self) -> None:
        self.save = _("Save for later")
        self.read = _("Mark as read")
        self.above = _("Mark all above as read")
        self.actions = _("More actions")
        self.original = _("Open the original")
        self.follow = _("Follow this story")
        self.unfollow = _("Stop following")
        self.copy = _("Copy link")
        self.share = _("Share…")
        self.tags = _("Tags…")
        self.more = _("More like this")
        self.less = _("Less like this")
        self.mute = _("Mute this source")
        self.later_report = _("A later report on a story you have read")
        self.new = _("New since you read")
        self.set_apart = _("Not the same story")
        self.stop_guessing = _("Stop showing it")

    def updated(self, when: SafeString) -> SafeString:
        return format_html(_("Updated {when}"), when=when)

    def also_in(self, names: str) -> str:
        return _("also in %(names)s") % {"names": names}

    def reports(self, count: int) -> str:
        return _("%(count)s reports") % {"count": count}

    def all_reports(self, count: int) -> str:
        return _("See all %(count)s reports") % {"count": count}

    def more_on_story(self, count: int) -> str:
        return _("%(count)s more on this story") % {"count": count}

    def add_nothing(self, count: int, source: str) -> SafeString:
        sentence = ngettext(
            "{count} more adds nothing to <bdi>{source}</bdi>",
            "{count} more add nothing to <bdi>{source}</bdi>",
            count,
        )
        return format_html(sentence, count=count, source=source)


def card_words() -> CardWords:
    return _in_language(get_language())


@cache
def _in_language(language: str) -> CardWords:
    return CardWords()
