from tests.gui.conftest import answer, gui, qapp  # noqa: F401
