"""Who is an admin and who may sign in. A site with readers always keeps an admin who can."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User


@transaction.atomic
def set_admin(reader: User, is_admin: bool) -> None:
    if not is_admin:
        _keep_an_admin(reader)
    User.objects.filter(pk=reader.pk).update(is_superuser=is_admin, is_staff=is_admin)


def activate(reader: User) -> None:
    User.objects.filter(pk=reader.pk).update(is_active=True)


def deactivate(reader: User, *, for_deletion: bool = False) -> None:
    with transaction.atomic():
        if not for_deletion or User.objects.exclude(pk=reader.pk).exists():
            _keep_an_admin(reader)
        User.objects.filter(pk=reader.pk).update(is_active=False)
    _end_sessions(reader)


def _keep_an_admin(reader: User) -> None:
    # Locked, so that two admins cannot remove each other at once.
    admins = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if list(admins.select_for_update(no_key=True)) == [reader]:
        raise ValidationError(_("%s is the last admin. Make someone else an admin first.") % reader)


def _end_sessions(reader: User) -> None:
    sessions = Session.objects.iterator()
    theirs = [each.pk for each in sessions if each.get_decoded().get(SESSION_KEY) == str(reader.pk)]
    Session.objects.filter(pk__in=theirs).delete()
