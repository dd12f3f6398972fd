"""Lists the cards that lie over the picture now."""

from life3d.app.app import App
from life3d.app.cards.choices import choices_card, progress_card
from life3d.app.cards.counts import counts_card
from life3d.app.cards.exercise import exercise_card, rows_card
from life3d.app.cards.messages import discovery_card, notice_card, unsaved_card, welcome_card
from life3d.app.cards.pointing import pointing_card, signpost_card
from life3d.app.cards.presenting import presenting_bar
from life3d.app.cards.share import share_card
from life3d.app.controls import Card

# Cards in one place are stacked from the picture's rim inward, in this order.
_ESSENTIAL = (
    unsaved_card,
    share_card,
    exercise_card,
    rows_card,
    choices_card,
    progress_card,
    notice_card,
)
_PRESENTING = presenting_bar, *_ESSENTIAL
_USUAL = counts_card, welcome_card, *_ESSENTIAL, discovery_card, pointing_card, signpost_card


def cards(app: App) -> list[Card]:
    if app.dialog:
        return [app.dialog(), *filter(None, [notice_card(app)])]
    makers = _PRESENTING if app.presentation.is_on else _USUAL
    shown = [card for make in makers if (card := make(app))]
    if app.game.exercise:  # whose card has the whole bottom
        for card in shown:
            if card.place == "bottom":
                card.place = "top-right"
            elif card.place == "bottom-left":
                card.place = "top-left"
    return shown
