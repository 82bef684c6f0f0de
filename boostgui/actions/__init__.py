"""What the menus do. A feature is a module with `install(window)`, and a line in ACTIONS."""

from importlib import import_module

from boostgui.window import Window

# In the order of their entries in the menus.
ACTIONS = (
    "importing",
    "saving",
    "recovery",
    "keeping",
    "reporting",
    "exporting",
    "filming",
    "running",
    "check",
    "grade",
    "exercises",
    "cursor_keys",
    "dialog_keys",
    "hands_on",
    "lessons",
    "handing_out",
    "display",
    "sliders",
    "presenting",
    "lectern",
    "layout",
    "help",
)


def install_actions(window: Window) -> None:
    for name in ACTIONS:
        for menu in window.menus.values():
            menu.addSeparator()
        import_module(f"{__name__}.{name}").install(window)
