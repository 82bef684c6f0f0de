import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` puts the working folder first, where a student's core.py would hide the engine.
    if sys.path and Path(sys.path[0]).resolve() == Path.cwd() != Path(__file__).resolve().parent.parent:
        del sys.path[0]

    from boostgui.cli.main import main

    sys.exit(main())
