import random

from stories.about.capitals import Capitals, uses_in


def test_a_word_is_found_where_a_reading_of_the_whole_text_would_find_it():
    rng, words = random.Random(0), ["Bush", "bush", "US", "é", "2"]
    for _ in range(500):
        text = "".join(rng.choices([*words, " ", " ", ". ", "\n", "-", ' "', "港"], k=8))
        inside = {use.written for use in uses_in(text) if not use.opens or use.written.islower()}
        assert set(filter(Capitals(text)._writes, words)) == inside.intersection(words), text
