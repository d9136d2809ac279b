"""Puts messages into the outbox. Alerts past a channel's rate limit are gathered into one message."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.forms import TOO_MANY_TRIES
from accounts.models import Reader, User, id_of
from aggregator.models import Article
from database.prepared import prepared
from watching.models.alerts import Alert, Channel, Hush, Message

PERIOD = timedelta(hours=1)
MOST_IN_A_PERIOD: dict[str, int] = {Channel.Kind.MAIL: 4, Channel.Kind.NTFY: 10, Channel.Kind.WEBHOOK: 60}
MOST_IN_A_MESSAGE = 100


def post(reader: User, alerts: Sequence[Alert]) -> None:
    """Queues the alerts for each channel that is on. Call it in the reader's turn, where they are raised."""
    for channel in reader.channels.filter(is_on=True).order_by("pk"):
        if channel.is_confirmed:
            for alert in alerts:
                (_gathering(channel) or _new_message(channel)).alerts.add(alert)


def send_test(channel: Channel) -> Message:
    """Raises ValidationError if the channel cannot be used, or the reader has asked too often."""
    _wake(channel)
    return channel.messages.create(is_test=True)


def retry(message: Message) -> None:
    """Tries a message that failed again now. Raises ValidationError as `send_test` does."""
    if message.sent_at:
        raise ValidationError(_("That has been sent already."))
    _wake(message.channel)
    # One try is left on its count, so that it takes in no more alerts under an id that may have been seen.
    Message.objects.filter(pk=message.pk, sent_at=None).update(due_at=timezone.now(), attempts=1, error="")


def hindrance(channel: Channel) -> str:
    """Why nothing may be sent through the channel, if that is so."""
    if not channel.reader.is_active:
        return _("The account was deactivated.")
    if not channel.is_on:
        return _("The channel is turned off.")
    return "" if channel.is_confirmed else _("Your email address is not confirmed.")


def messages_of(reader: User) -> QuerySet[Message]:
    return Message.objects.filter(channel__reader=reader).select_related("channel")


def alerts_of(reader: User) -> QuerySet[Alert]:
    """With their messages, and without those whose article the reader may no longer see."""
    is_visible = Exists(Article.objects.visible_to(reader).filter(pk=OuterRef("article")))
    messages = Prefetch("messages", messages_of(reader).order_by("channel__kind", "pk"))
    return reader.alerts.filter(is_visible).select_related("article").prefetch_related(messages)


@prepared
def failing_channels(reader: Reader) -> QuerySet[Channel]:
    return Channel.objects.filter(reader=id_of(reader)).exclude(error="").order_by("kind")


def start_afresh(channel: Channel) -> None:
    """Forgets a channel's failure, once its reader has changed it or turned it off."""
    Channel.objects.filter(pk=channel.pk).update(error="")
    _end_rest(channel)


def stop_posting(reader: User) -> None:
    """After a new password. Whoever had the old one may have set up an address of their own."""
    cause = _("It was turned off when your password changed.")
    reader.channels.filter(is_on=True).exclude(kind=Channel.Kind.MAIL).update(is_on=False, error=cause)


def hush_after_restore(alias: str = DEFAULT_DB_ALIAS) -> None:
    """Keeps a restored backup from sending what the site may have sent since the backup was made."""
    cause = _("The site was restored from a backup, and this may have been sent before.")
    Message.objects.using(alias).exclude(due_at=None).update(due_at=None, error=cause)
    Channel.objects.using(alias).update(claimed_by=None, free_at=timezone.now())
    Hush.objects.using(alias).update_or_create(pk=1, defaults={"until": timezone.now()})


def _gathering(channel: Channel) -> Message | None:
    """A message that has to wait anyway, and has room. It is locked, so that no sender takes it meanwhile."""
    untried = channel.messages.filter(attempts=0, is_test=False, due_at__isnull=False)
    if channel.kind != Channel.Kind.MAIL and not channel.error:
        untried = untried.filter(turn_at__gt=timezone.now())
    message = untried.select_for_update(no_key=True).order_by("pk").last()
    return message if message and message.alerts.count() < MOST_IN_A_MESSAGE else None


def _new_message(channel: Channel) -> Message:
    turn = _next_turn(channel)
    return channel.messages.create(turn_at=turn, due_at=turn)


def _next_turn(channel: Channel) -> datetime:
    most = MOST_IN_A_PERIOD[channel.kind]
    latest = channel.messages.filter(is_test=False).order_by("-pk").values_list("turn_at", flat=True)
    return max([timezone.now(), *(turn + PERIOD for turn in latest[most - 1 : most])])


def _wake(channel: Channel) -> None:
    """Lets the reader have a channel send at once, though not without limit."""
    if cause := hindrance(channel):
        raise ValidationError(cause)
    if not throttle.try_now(throttle.sending_limits(channel.reader_id)):
        raise ValidationError(TOO_MANY_TRIES)
    _end_rest(channel)


def _end_rest(channel: Channel) -> None:
    Channel.objects.filter(pk=channel.pk, claimed_by=None).update(free_at=timezone.now())
