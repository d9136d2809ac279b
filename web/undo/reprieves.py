"""Keeps pruning away from the articles that an undo may need."""

from collections import defaultdict
from datetime import datetime

from accounts.models import User
from aggregator.models import Article
from reading.models import Mark, Reprieve
from watching.models.following import Follow, FollowedReport
from web.undo.row_changes import ROWS_AT_ONCE, Change

# The rows that stop keeping an article by changing, each with the way to it from the article.
PATHS = {
    Mark._meta.label: "marks",
    FollowedReport._meta.label: "followed",
    Follow._meta.label: "followed__follow",
}


def reprieve(reader: User, changes: list[Change], until: datetime) -> None:
    """For the articles of the rows that were changed or deleted."""
    ids = defaultdict(list)  # by path
    for change in changes:
        if change.before is None or change.before.keys() == {"read_at"}:  # being read keeps nothing
            continue
        if change.after is None and "article_id" in change.before:
            ids["pk"].append(change.before["article_id"])
        elif change.model in PATHS:
            ids[PATHS[change.model]] += change.ids
    visible, found = Article.objects.visible_to(reader).values_list("pk", flat=True), set[int]()
    for path, of_path in ids.items():
        for start in range(0, len(of_path), ROWS_AT_ONCE):
            found.update(visible.filter(**{f"{path}__in": of_path[start : start + ROWS_AT_ONCE]}))
    Reprieve.objects.bulk_create(
        Reprieve(reader=reader, article_id=pk, expires_at=until) for pk in sorted(found)
    )
