"""Word to PDF through LibreOffice: only a word processor keeps the layout."""

import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from redraft.errors import RedraftError

_PROGRAMS = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    os.path.expandvars(r"%ProgramFiles%\LibreOffice\program\soffice.exe"),
)
_SECONDS = 180
_REMEDY = "Export a Word file, and save that as PDF from Word."


def _program() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def can_export_pdf() -> bool:
    return _program() is not None


def to_pdf(word_file: bytes) -> bytes:
    program = _program()
    if program is None:
        raise RedraftError(f"Exporting a PDF needs LibreOffice, which is not installed. {_REMEDY}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "draft.docx").write_bytes(word_file)
        # With a profile of its own, it works while the editor has LibreOffice open.
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [program, profile, "--headless", "--convert-to", "pdf", "draft.docx"]
        with suppress(OSError, subprocess.SubprocessError):
            quiet = subprocess.DEVNULL
            subprocess.run(command, cwd=folder, stdout=quiet, stderr=quiet, timeout=_SECONDS, check=True)
            return (folder / "draft.pdf").read_bytes()
    raise RedraftError(f"LibreOffice could not make the PDF. {_REMEDY}")
