import pytest

from defilade.rules.stream import Stream


def test_a_seed_gives_the_draws_written_down_for_it():
    """They are those of `default_rng([7, 0])` in numpy 2.4. If they change, so does every generated map."""
    stream = Stream([7, 0])
    assert stream.whole(1, 1000) == 945
    assert stream.share() == 0.8972138009695755
    assert stream.whole(4, 4) == 4  # takes no draw
    assert stream.wholes(-5, 250, 2, 2).tolist() == [[155, 143], [193, 208]]
    # Over this range, about half of the draws are dropped.
    assert stream.wholes(0, 2**31, 5).tolist() == [483628757, 119253154, 644602188, 1959843384, 1073283950]
    assert stream.shares(1, 2).tolist() == [[0.7970694287520462, 0.4679349528437208]]


@pytest.mark.parametrize(("low", "high"), [(1, 0), (0, 2**32)])
def test_an_empty_or_too_wide_range_is_refused(low, high):
    with pytest.raises(ValueError, match="Cannot draw"):
        Stream(1).whole(low, high)
