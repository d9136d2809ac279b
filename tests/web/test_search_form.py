from tests.factories import make_feed


def test_the_list_of_sources_keeps_names_as_text_and_shows_the_choice(client, db):
    feed = make_feed(title='<b>"Post"</b>')
    page = client.get(f"/search/?source={feed.pk}").text
    assert f'<option value="{feed.pk}" selected>&lt;b&gt;&quot;Post&quot;&lt;/b&gt;</option>' in page
    assert '<option value="" selected>Any</option><option value="' in page
