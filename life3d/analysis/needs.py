"""What the analyses need of a rule.

Finding that a whole world repeats needs nothing: it only compares cells. The census, the tracker
and the proofs of scattering and growth run parts of a world alone. So cells must act the same in
every place, and keep to a reach of one. They are sure only under a Life-like rule, and under
History and its relatives they are given the `unmarked` world.
"""

from life3d.engine import LifeLikeRule, MarkedRule, Rule
from life3d.errors import LifeError
from life3d.i18n import _


def can_analyse(rule: Rule) -> bool:
    return isinstance(rule, LifeLikeRule)


def analysable(rule: Rule) -> LifeLikeRule:
    """Give back `rule`, or refuse it."""
    if isinstance(rule, MarkedRule):
        raise LifeError(
            _("Objects cannot be told for sure while walls or other states act on them.")
        )
    if not isinstance(rule, LifeLikeRule):
        message = _("Objects cannot be told for sure under the rule {rule}.")
        raise LifeError(message.format(rule=rule.abridged))
    return rule
