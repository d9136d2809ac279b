import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests import servers
from tests.conftest import PASSWORD
from tests.editions import publish_edition
from tests.mail_server import body, link_in, mail_server, self_signed
from tests.processes.test_journeys import fill_in_account, open_section
from tests.servers import wait_for

TWO_DAYS_PASS = """
from datetime import timedelta
from django.utils import timezone
BriefingMail.objects.update(settled_at=timezone.now() - timedelta(days=2))
"""
SUBSCRIBE = f"""
reader = User.objects.create_user("reader", "reader@example.org", "{PASSWORD}")
BriefingMail.objects.create(reader=reader, frequency="daily", confirmed_address=reader.email, origin="http://localhost")
"""


@pytest.fixture
def inbox(site):
    with mail_server(certificate := self_signed(site.folder)) as inbox:
        site.env |= {"PNFS_MAIL_URL": inbox.url, "SSL_CERT_FILE": str(certificate)}
        yield inbox


def assert_accessible(page):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()


def test_a_reader_catches_up_gets_the_briefing_by_mail_and_unsubscribes(site, publisher, inbox, page):
    site.import_opml(publish_edition(publisher))
    site.run("refresh")
    server = site.serve()
    page.goto(f"{server.address}/accounts/register/")
    fill_in_account(page, "reader")
    page.get_by_label("Email address").fill("reader@example.org")
    page.get_by_role("button", name="Create my account").click()

    open_section(page, "Catch me up")
    expect(page.locator(".card .sentences").first).to_be_visible()
    headlines = page.locator(".card h3").all_inner_texts()
    assert_accessible(page)
    page.get_by_role("button", name="Mark these stories read").click()
    expect(page.get_by_role("heading", name="You are caught up")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".card h3")).to_have_text(headlines)

    page.get_by_role("link", name="The briefing by mail").click()
    page.get_by_label("Daily").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("until you confirm")).to_be_visible()
    assert_accessible(page)
    page.goto(link_in(inbox.messages.pop()))
    assert_accessible(page)
    page.get_by_role("button", name="Yes, send it").click()
    page.get_by_role("link", name="See when").click()
    expect(page.get_by_text("The next one is due")).to_be_visible()

    server.terminate()
    server.wait()
    site.run("shell", "-c", TWO_DAYS_PASS)
    site.start("pnfs", "serve", "--port", server.address.rpartition(":")[2])
    (message,) = wait_for(lambda: inbox.messages)
    page.context.clear_cookies()
    page.goto("about:blank")
    page.set_content(body(message, "html"))
    assert sorted(page.locator("h2").all_inner_texts()) == sorted(headlines)
    assert_accessible(page)
    page.get_by_role("link", name="Unsubscribe").click()
    page.get_by_role("button", name="Unsubscribe").click()
    expect(page.get_by_role("heading", name="You are unsubscribed")).to_be_visible()
    assert_accessible(page)


def test_celery_workers_send_the_briefing_once(migrated_postgres, site, publisher, inbox):
    site.env["DATABASE_URL"] = migrated_postgres.url
    site.env["REDIS_URL"] = site.stack.enter_context(servers.redis())
    site.import_opml(publish_edition(publisher))
    site.run("refresh")
    ask_four_times = """
from pnfs.celery import app
for _ in range(4):
    app.send_task(app.conf.beat_schedule["briefings"]["task"])
"""
    site.run("shell", "-c", SUBSCRIBE + TWO_DAYS_PASS + ask_four_times)
    worker = site.start("celery", "-A", "pnfs", "worker", "--concurrency", "2", "--loglevel", "info")
    wait_for(lambda: worker.output().count("succeeded") == 4)
    assert len(inbox.messages) == 1
