"""A report's folder: which files it holds, and which of an earlier report they replace."""

import re
from pathlib import Path

from core.base.errors import InputError
from core.reports.chapter import numbered
from core.reports.exchange import write_together
from core.reports.exhibits import EXHIBITS
from core.reports.latex import latex_figure, latex_prose, latex_table
from core.reports.pages import EXPERIMENT_NAME, Pages
from core.reports.settings import VIEW_NAME
from core.saving.document import with_guesses_written_out
from core.saving.saved import EXPERIMENT_FILE, Saved

PDF_NAME = "report.pdf"
_NAMES = "|".join([*EXHIBITS, rf"view-{VIEW_NAME}-\d+"])
_EXHIBIT_FILE = re.compile(rf"(figure|table)-\d+-({_NAMES})\.(pdf|svg|png|csv|tex)")


class ReportExists(InputError):
    """Writing would replace files, and nobody has agreed to that."""


def check_report_folder(folder: Path, overwrite: bool) -> list[str]:
    """The files of an earlier report, which a new one replaces."""
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file, but a report needs a folder.")
        paths = sorted(folder.iterdir()) if folder.exists() else []
    except OSError as error:
        raise InputError(f"Cannot use the folder {folder}: {error.strerror}.") from None
    # Windows and macOS take Report.pdf for the same file.
    earlier = [
        path.name
        for path in paths
        if path.is_file()
        and (path.name.lower() in (PDF_NAME, EXPERIMENT_NAME) or _EXHIBIT_FILE.fullmatch(path.name.lower()))
    ]
    if earlier and not overwrite:
        name = next((name for name in earlier if name.lower() == PDF_NAME), earlier[0])
        raise ReportExists(f"{folder} already holds {name}.")
    return earlier


def write_report(folder: Path, saved: Saved, pages: Pages, overwrite: bool = False) -> list[str]:
    """Returns the files' names."""
    files = {EXPERIMENT_NAME: EXPERIMENT_FILE.encode(with_guesses_written_out(saved), folder)}
    sections = saved.sections()
    for each in numbered(pages.chapters):
        exhibit, contents = each.exhibit, dict(each.exhibit.images)
        if exhibit.numbers:
            contents["csv"] = exhibit.numbers.csv()
        comment = latex_prose(sections[each.section].comments.get(each.name, ""))
        if exhibit.sheet:
            contents["tex"] = (latex_table(exhibit.sheet, exhibit.caption) + comment).encode()
        elif comment or each.name not in EXHIBITS:
            contents["tex"] = (latex_figure(f"{each.stem}.pdf", exhibit.caption) + comment).encode()
        files |= {f"{each.stem}.{suffix}": content for suffix, content in contents.items()}
    files[PDF_NAME] = pages.pdf
    write_together("the report", folder, files, check_report_folder(folder, overwrite))
    return list(files)
