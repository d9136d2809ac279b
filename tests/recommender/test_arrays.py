import numpy as np
import pytest

from recommender.arrays import Column, Lookup, is_among, times_before


@pytest.mark.parametrize("spread", [5, 40, 2**62])
def test_an_edited_column_answers_as_its_plain_values_do(spread):
    rng = np.random.default_rng(spread)
    column = Column.of(values := np.zeros(0, np.int64))
    for _ in range(40):
        added = rng.integers(-spread, spread, rng.integers(8))
        values = np.concatenate([values, added])
        kept = rng.permutation(len(values))[rng.integers(4) :]
        column, values = column.edited(added, kept), values[kept]
        plain, wanted, rows = values.tolist(), {*added.tolist(), 3}, np.arange(len(values))

        assert column.distinct.tolist() == sorted(set(plain))
        assert column.isin(wanted).tolist() == [each in wanted for each in plain]
        assert is_among(values, wanted).tolist() == [each in wanted for each in plain]
        lookup = Lookup.of({key: key % 7 for key in wanted}, default=9)
        assert column.spread(lookup).tolist() == lookup[values].tolist()
        assert times_before(values).tolist() == [plain[:n].count(each) for n, each in enumerate(plain)]
        assert column.firsts(rows).tolist() == sorted({plain.index(each) for each in plain})
        scores = rng.integers(3, size=len(values)).astype(float)
        best = {max(rows[values == each], key=scores.__getitem__) for each in plain}
        assert column.best(rows, scores).tolist() == sorted(best)
