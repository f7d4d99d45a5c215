from hypothesis import given
from hypothesis import strategies as st

from rankfilter.domain.identity import Identity, IdentityIndex

names = st.lists(st.sampled_from("abcdef"), max_size=3, unique=True).map(tuple)
identities = st.builds(Identity, names, names)


@given(identities, st.lists(identities, max_size=6))
def test_the_index_finds_exactly_what_matches(wanted, among):
    expected = {index for index, each in enumerate(among) if each.matches(wanted)}
    assert IdentityIndex(among).matching(wanted) == expected
