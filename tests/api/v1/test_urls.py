import re

from django.contrib.staticfiles import finders


def test_the_openapi_page_loads_only_what_the_site_serves(client, db):
    page = client.get("/api/v1/docs").text
    assert "//" not in page
    files = re.findall(r'"/static/(.+?)"', page)
    assert files and all(map(finders.find, files))
    assert "/api/v1/articles" in client.get("/api/v1/openapi.json").json()["paths"]
