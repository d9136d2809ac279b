"""Does For you's slow chores on a thread of their own, so that no reader waits for them.

They are loading the article index when the process starts, and reloading it after a very large change. Taking
in arrivals every so often also keeps them from adding up to such a change while nobody visits.
"""

import gc
import logging
import threading

from django.db import DatabaseError, connection
from django.urls import reverse

from pipeline.upkeep.restoring import notice_restoration
from recommender.pool.article_index import mirror
from recommender.topics.stored_models import Classifiers

logger = logging.getLogger(__name__)

PAUSE = 60  # seconds


def start_warming() -> None:
    """Call it once in each web process."""
    settle()
    threading.Thread(target=_keep_warm, name="warming", daemon=True).start()


def warm() -> None:
    notice_restoration()
    for block in mirror.keep_up().vectors.blocks:
        block.postings  # noqa: B018  # made on first use
    Classifiers()


def settle() -> None:
    """Loads the views, and takes all that is loaded out of the garbage collector's sight.

    Each full collection would go through it again, and hold a page up for a tenth of a second.
    """
    reverse("home")
    gc.collect()
    gc.freeze()


def _keep_warm() -> None:
    is_due = threading.Event()
    mirror.reload_later = is_due.set
    while True:
        is_due.clear()
        try:
            warm()
        except DatabaseError as error:  # pages have their own answer to that
            logger.info("Could not bring the article index up to date: %s", error)
        except Exception:
            logger.exception("Could not bring the article index up to date")
        finally:
            connection.close()
        is_due.wait(PAUSE)
