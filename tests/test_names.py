import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_class_name_is_used_twice():
    modules = (
        ast.parse(path.read_bytes())
        for folder in ("core", "boostgui")
        for path in (ROOT / folder).rglob("*.py")
    )
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert len(names) > 100 and not [name for name, count in names.items() if count > 1]
