"""A lesson's step as the tests of its claims see it."""

from ldaviz import lessons
from ldaviz.lessons.live_values import VALUES
from ldaviz.model.changes.settings import with_settings
from ldaviz.model.derive.snapshot import derive


class Scene:
    """A step, with each live value as an attribute. `played` counts its experiments."""

    def __init__(self, name, step, played=0, **settings):
        state = lessons.open_lesson(name, step)
        for play in lessons.step_at(state.lesson).plays[:played]:
            state = state if isinstance(play, str) else with_settings(state, play)
        self.snapshot = derive(with_settings(state, settings))
        self.analysis = self.snapshot.analysis

    def __getattr__(self, name):
        return VALUES[name].read(self.snapshot)


def lesson(name):
    return lessons.lesson_at(lessons.open_lesson(name).lesson)


def right_choice(name):
    last = lesson(name).steps[-1]
    return last.choices[last.correct].versions["en"]
