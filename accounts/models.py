"""Readers and their settings, with invitations, app passwords and sign-ins at a provider."""

import hashlib
import secrets
from datetime import timedelta
from functools import cache
from typing import Any, ClassVar
from zoneinfo import available_timezones

from django.conf import settings
from django.contrib.auth import models as auth
from django.core.validators import MaxValueValidator
from django.db import models, transaction
from django.db.models.functions import Lower
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

INVITATION_LIFETIME = timedelta(days=7)

password_changed = Signal()  # with `reader`, in the transaction that stores the new password


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones())


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phone keyboards capitalise the first letter.
        return self.get(username__iexact=username)

    def has_admin(self) -> bool:
        return self.filter(is_superuser=True).exists()


class User(auth.AbstractUser):
    class StoryCut(models.TextChoices):
        ALL = "all", _("Show all")
        BALANCED = "balanced", _("Fold repeats")
        ESSENTIALS = "essentials", _("Only the essentials")

    class Theme(models.TextChoices):
        AUTO = "auto", _("Like my device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    class Density(models.TextChoices):
        COMFORTABLE = "comfortable", _("Comfortable")
        COMPACT = "compact", _("Compact")

    class TextSize(models.TextChoices):
        SMALL = "small", _("Small")
        MEDIUM = "medium", _("Medium")
        LARGE = "large", _("Large")
        LARGEST = "largest", _("Largest")

    theme = models.CharField(_("Theme"), max_length=10, choices=Theme, default=Theme.AUTO)
    density = models.CharField(_("Lists"), max_length=12, choices=Density, default=Density.COMFORTABLE)
    text_size = models.CharField(_("Text size"), max_length=10, choices=TextSize, default=TextSize.MEDIUM)
    time_zone = models.CharField(_("Time zone"), max_length=64, blank=True)  # empty until a browser tells
    keys_on = models.BooleanField(_("Use keyboard shortcuts"), default=True)
    unread_only = models.BooleanField(default=False)
    oldest_first = models.BooleanField(default=False)
    mark_on_scroll = models.BooleanField(default=False)
    story_cut = models.CharField(
        _("A story’s coverage"), max_length=10, choices=StoryCut, default=StoryCut.BALANCED
    )
    tracked_count = models.PositiveSmallIntegerField(
        _("Stories you follow"), default=6, validators=[MaxValueValidator(50)]
    )
    picked_count = models.PositiveSmallIntegerField(
        _("Picked for you"), default=20, validators=[MaxValueValidator(100)]
    )
    show_big_stories = models.BooleanField(_("Show big stories from outside my interests"), default=True)
    languages = models.JSONField(default=list, blank=True)  # codes; empty: inferred from their reading
    learning_paused = models.BooleanField(_("Pause learning"), default=False)
    learning_reset_at = models.DateTimeField(null=True, editable=False)  # nothing earlier is learned from

    _password: str | None  # Django's: a new password, until it is saved

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_in_any_case",
                violation_error_message=_("That username is taken."),
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A new password, however it was set, ends the access that the old one gave.

        Django ends the sessions. It leaves `_password` unset when it only upgrades a hash.
        """
        if self._password is None or self._state.adding:
            super().save(*args, **kwargs)
            return
        with transaction.atomic():
            super().save(*args, **kwargs)
            self.app_passwords.all().delete()
            password_changed.send(User, reader=self)


Reader = User | auth.AnonymousUser


def id_of(reader: Reader) -> int:
    """The id to look up a reader's rows by. A visitor gets one that no row has, and so finds none."""
    return reader.pk or 0


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def issue(self, *, note: str = "", for_admin: bool = False) -> str:
        """Create an invitation and return its token, of which only a digest is kept."""
        token = secrets.token_urlsafe(24)
        expires_at = timezone.now() + INVITATION_LIFETIME
        self.create(digest=digest_of(token), note=note, for_admin=for_admin, expires_at=expires_at)
        return token

    def open(self) -> "InvitationQuerySet":
        return self.filter(expires_at__gt=timezone.now())

    def matching(self, token: str) -> "InvitationQuerySet":
        return self.open().filter(digest=digest_of(token))


class Invitation(models.Model):
    """The right to create one account. The set-up link is an invitation for the admin."""

    digest = models.CharField(max_length=64, unique=True)
    note = models.CharField(max_length=100, blank=True)
    for_admin = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.note


class Attempt(models.Model):
    """One try at something throttled, counted under a digest of who tried what."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Identity(models.Model):
    """Who a reader is at an OpenID Connect provider."""

    reader = models.OneToOneField(User, models.CASCADE, related_name="identity")
    issuer = models.TextField()  # another provider may use the same subject for someone else
    subject = models.CharField(max_length=255)

    class Meta:
        verbose_name_plural = "identities"
        constraints = [models.UniqueConstraint(fields=["issuer", "subject"], name="one_reader_per_identity")]

    def __str__(self) -> str:
        return self.subject

    @property
    def is_current(self) -> bool:
        return bool(self.issuer == settings.PNFS_OIDC_ISSUER)


class AppPassword(models.Model):
    """Signs one app in, and says what the Google Reader API sends it."""

    class Syncs(models.TextChoices):
        EVERYTHING = "everything", _("Everything")
        STORIES = "stories", _("Each story once")
        FOR_YOU = "for-you", _("For you alone")
        FEEDS = "feeds", _("Feeds as they are")

    reader = models.ForeignKey(User, models.CASCADE, related_name="app_passwords")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    syncs = models.CharField(max_length=10, choices=Syncs, default=Syncs.EVERYTHING)
    filed_up_to = models.BigIntegerField(default=0)  # the newest article that the app may know the id of
    known_folders = models.JSONField(default=list)  # the names that the app may hold as folders, newest last

    def __str__(self) -> str:
        return self.name
