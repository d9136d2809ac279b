from django.contrib.auth.management.commands import createsuperuser

from pnfs.management.site import SiteCommand


class Command(SiteCommand, createsuperuser.Command):
    """Django's own, which here can be the first command on a new machine."""
