"""A reader's day in the demo, in a real browser."""

import gzip
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.servers import wait_for

pytestmark = pytest.mark.processes
expect.set_options(timeout=30_000)


@pytest.fixture
def demo(site, page):
    """The demo's address, with its reader signed in."""
    server = site.serve("demo")
    page.goto(f"{server.address}/accounts/login/")
    page.get_by_label("Username").fill("demo")
    page.get_by_label("Password").fill(wait_for(lambda: re.search(r"Password: (\w+)", server.output()))[1])
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(f"{server.address}/")
    return server.address


def headlines(page):
    return page.locator(".card h3").all_inner_texts()


def test_keys_actions_in_place_the_back_button_and_mark_all_read(demo, page):
    order = headlines(page)
    page.evaluate("addEventListener('pagehide', () => (sessionStorage.place = scrollY))")
    page.locator("#picked .card h3 a").last.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(order[-1])
    place = float(page.evaluate("sessionStorage.place"))
    page.go_back()
    wait_for(lambda: abs(page.evaluate("scrollY") - place) < 5)
    assert (headlines(page), place > 0) == (order, True)

    page.goto(f"{demo}/latest/")
    total = page.locator(".shelf > a span").first
    before, second = int(total.inner_text()), page.locator(".card").nth(1)
    for key in "jjjksm":
        page.keyboard.press(key)
        page.wait_for_load_state("networkidle")
        expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)
    for name in ("Save for later", "Mark as read"):
        expect(second.get_by_role("button", name=name)).to_have_attribute("aria-pressed", "true")
    expect(total).to_have_text(str(before - 1))
    title = second.locator("h3").inner_text()

    with page.expect_popup() as original:
        page.keyboard.press("v")
    expect(original.value.get_by_role("heading", level=1)).to_have_text(title)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Mark all read").click()
    expect(total).to_have_text("")
    page.get_by_role("button", name="Undo").click()
    expect(total).to_have_text(str(before - 1))

    page.goto(f"{demo}/saved/")
    for key in "jo":
        page.keyboard.press(key)
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_a_followed_story_a_chain_and_the_control_beside_a_reason(demo, page):
    followed = page.locator("#tracked .card:has(.to-story)").first
    sentence = followed.locator(".sentences li").first.inner_text()
    followed.locator(".to-story").click()
    expect(page.locator(".whats-new")).to_contain_text(sentence)

    page.locator(".whats-new .sentences a").first.click()
    word = page.locator("mark.chain-1").first
    page.locator(".chains input").first.check()
    expect(word).not_to_have_css("box-shadow", "none")

    page.goto(demo)
    card = page.locator("#picked .card:has(.reason.topic)").first
    reason = card.locator(".reason").inner_text()
    card.locator(".reason button").click()
    expect(page.locator("#toasts")).to_contain_text("for a week")
    page.reload()
    expect(page.locator("#picked")).not_to_contain_text(reason)


def test_every_page_is_accessible_light_and_steady_in_both_themes_and_at_both_widths(demo, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.add_init_script(
        "window.shift = 0; new PerformanceObserver((list) => list.getEntries().forEach((e) => (shift += e.value)))"
        ".observe({type: 'layout-shift', buffered: true})"
    )
    story = page.locator(".to-story").first.get_attribute("href")
    article = page.locator("#picked h3 a").first.get_attribute("href")
    lists = ["/", "/latest/", "/search/?q=bridge"]
    others = [
        story, article, "/briefing/", "/saved/", "/history/", "/interests/", "/timeline/?about=bridge", "/feeds/",
        "/feeds/1/edit/", "/feeds/google-news/", "/settings/", "/summarise/", "/admin/", "/accounts/password/",
        "/accounts/register/", "/accounts/reset/", "/accounts/login/", "/nowhere/",
    ]  # fmt: skip
    problems = []
    for scheme, width in (("light", 1280), ("dark", 360)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        for path in lists + others:
            response = page.goto(demo + path)
            found = Axe().run(page).response["violations"]
            problems += [
                (path, v["id"], v["nodes"][0]["html"])
                for v in found
                if v["impact"] in ("serious", "critical")
            ]
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path
            if path in lists:
                assert len(gzip.compress(response.body())) < 100_000
                assert page.evaluate("shift") < 0.01, path
    assert problems == []
    assert all(url.startswith(demo) for url in requested)
