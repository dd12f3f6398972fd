"""What a key does. Keys are spelt as in the action table, such as "Ctrl+Z" or "PgUp"."""

from life3d.app.actions import ACTIONS
from life3d.app.app import App
from life3d.learn.lessons.session import lesson_in

BY_KEY = {key: action for action in ACTIONS.values() for key in action.keys}


def press_key(app: App, key: str, *, in_view: bool = True, is_repeat: bool = False) -> None:
    """Obey a key that no control has taken. It is `in_view` if no control has the focus."""

    def obey() -> None:
        lesson, action = lesson_in(app.game), BY_KEY.get(key)
        if lesson and key in lesson.task.choices:
            lesson.task.choose(lesson.task.choices.index(key))
        elif action and (in_view or not action.in_view_only):
            action.run(app)

    app.presentation.wake_bar()
    if key == "Esc":  # it cancels what the other keys would wait for
        app.perform(obey)
    elif not (is_repeat and app.requests):  # or a held key would queue for minutes
        app.request(obey)
