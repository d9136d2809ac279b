"""The models of what readers do, keep and have sent to them. Import them from here."""

from reading.models.activity import AwaitedRead, Click, Mark, Mute, Playback, Visit
from reading.models.keeping import Highlight, Reprieve, Tag, Tagging
from reading.models.sending import BriefingMail, Delivery, Filing, PersonalFeed, new_feed_key

__all__ = [
    "AwaitedRead",
    "BriefingMail",
    "Click",
    "Delivery",
    "Filing",
    "Highlight",
    "Mark",
    "Mute",
    "PersonalFeed",
    "Playback",
    "Reprieve",
    "Tag",
    "Tagging",
    "Visit",
    "new_feed_key",
]
