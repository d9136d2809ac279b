"""The hourly clean-up of expired sessions, tokens, articles, pictures, rules and impressions."""

from django.apps import apps
from django.core.management import call_command
from django.utils import timezone

from aggregator.articles.change_log import trim_change_log
from aggregator.articles.pages.site_rules import forget_unused_rules
from aggregator.pictures import forget_old_pictures
from pipeline.upkeep.pruning import prune
from recommender.for_you.impressions import forget_old_impressions
from stories.counting.tally import forget_unused_tallies


def tidy_up() -> None:
    call_command("clearsessions")
    for model in apps.get_models():
        if hasattr(model, "expires_at"):
            model._default_manager.filter(expires_at__lt=timezone.now()).delete()
    prune()
    trim_change_log()
    forget_unused_tallies()
    forget_old_pictures()
    forget_unused_rules()
    forget_old_impressions()
