import pytest

from tests.gui.monkey import Monkey

# The offscreen platform has no window manager for menus.
pytestmark = pytest.mark.qt_log_ignore("This plugin does not support", extend=True)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_short_run_of_the_monkey(qtbot, tmp_path, seed):
    monkey = Monkey(seed, tmp_path)
    monkey.run(150)
    assert monkey.checks > 60
