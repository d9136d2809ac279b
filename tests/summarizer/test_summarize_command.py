import json

import pytest
from django.core.management import CommandError, call_command


def write(tmp_path, *rows):
    path = tmp_path / "articles.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def printed(output):
    return [json.loads(line) for line in output.splitlines()]


def test_the_language_is_detected_when_it_is_not_given(tmp_path, capsys):
    call_command("summarize", write(tmp_path, {"id": 1, "text": "台风袭击港口。港口因为台风关闭。"}))
    [row] = printed(capsys.readouterr().out)
    assert row["id"] == 1
    assert set(row["keywords"][:2]) == set(row["chains"][0]) == {"台风", "港口"}


def test_statistics_come_from_the_file(tmp_path, capsys):
    others = [{"id": number, "text": "narwhal", "lang": "en-GB"} for number in range(5)]
    call_command(
        "summarize", write(tmp_path, {"id": "a", "text": "narwhal or walrus", "lang": "en"}, *others)
    )
    assert printed(capsys.readouterr().out)[0]["keywords"] == ["walrus", "narwhal"]


def test_a_bad_row_is_named_and_the_rest_still_run(tmp_path, capsys):
    with pytest.raises(CommandError):
        call_command("summarize", write(tmp_path, {"id": 1, "text": 5}, {"id": 2, "text": ""}))
    output = capsys.readouterr()
    assert "line 1" in output.err
    assert printed(output.out) == [{"id": 2, "keywords": [], "chains": []}]
