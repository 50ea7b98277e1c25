import pytest

from statewalk.gui import theme
from statewalk.gui.jobs import running_jobs
from statewalk.gui.style import apply_theme
from tests.tools.driver import Driver, wait_until


@pytest.fixture
def launch(qtbot):
    """Opens windows, closes them afterwards, and fails the test if a thread outlives them."""
    opened = []

    def launch(**arguments):
        opened.append(Driver(**arguments))
        return opened[-1]

    yield launch
    for driver in opened:
        driver.close()
    apply_theme(theme.LIGHT)
    wait_until(lambda: not running_jobs())


@pytest.fixture
def app(launch):
    return launch()
