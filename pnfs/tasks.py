"""Celery tasks that need the web package, which the pipeline cannot import."""

from celery import shared_task

from pipeline.tasks import TIME_LIMIT


@shared_task(time_limit=TIME_LIMIT)
def send_briefings() -> None:
    from web.briefing_mail.sending import send_due  # beat imports this module too, and has no use for it

    send_due()
