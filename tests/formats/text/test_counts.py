import pytest

from life3d.formats.text.counts import exact_and_short, parse_count


@pytest.mark.parametrize(
    ("count", "text"),
    [(1024, "1,024"), (2**40, "2^40"), (18 * 10**9, "1.8e10"), (10**9 + 1, "1,000,000,001")],
)
def test_a_narrow_field_shows_a_count_exactly(count, text):
    assert (exact_and_short(count), parse_count(text)) == (text, count)
