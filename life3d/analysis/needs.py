"""What the analyses need of a rule.

Finding that a whole world repeats needs nothing: it only compares cells. All the others are sure
only under a Life-like rule, for these reasons:

- The census, the tracker and the proofs of scattering and growth run parts of a world alone. So
  cells must act the same in every place, with no chance, and keep to a reach of one.
- Ancestry and the explanation of a cell speak of births, deaths and counts of live neighbours.
"""

from life3d.engine import LifeLikeRule, Rule
from life3d.errors import LifeError
from life3d.i18n import _


def can_analyse(rule: Rule) -> bool:
    return isinstance(rule, LifeLikeRule)


def analysable(rule: Rule) -> LifeLikeRule:
    """Give back `rule`, or refuse it."""
    if not isinstance(rule, LifeLikeRule):
        raise LifeError(_("This does not work under the rule {rule}.").format(rule=rule.abridged))
    return rule
