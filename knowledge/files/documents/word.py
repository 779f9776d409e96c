"""Word documents."""

import io
import re
import zlib
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from knowledge.files.documents.file import File
from knowledge.library.outline import Line, Outline, spaced
from nlu.errors import OperatorError

if TYPE_CHECKING:
    from docx.table import Table
    from docx.text.paragraph import Paragraph

_STRUCK_OR_HIDDEN = (
    "//w:r[w:rPr/*[self::w:strike or self::w:dstrike or self::w:vanish][not(@w:val='0' or @w:val='false')]]"
)


def read_word(file: File) -> Outline:
    """The dates in the metadata are not used: they are often those of a template."""
    import docx
    from docx.table import Table

    try:
        document = docx.Document(io.BytesIO(file.data))
        for struck in document.element.xpath(_STRUCK_OR_HIDDEN):
            struck.getparent().remove(struck)
        parts = [_table(part) if isinstance(part, Table) else _line(part) for part in document.iter_inner_content()]
    except (BadZipFile, KeyError, ValueError, SyntaxError, zlib.error) as error:
        raise OperatorError(f"{file.place} is encrypted or broken. Save it as .docx without a password.") from error
    return Outline(spaced(parts), document.core_properties.title)


def _line(paragraph: "Paragraph") -> Line:
    text, style = paragraph.text.strip(), paragraph.style
    while style is not None:  # An office's own heading styles are based on Word's.
        name = (style.name or "").lower()
        if name.startswith("toc"):
            return Line("")
        if heading := re.fullmatch(r"title|heading (\d)", name):
            return Line(" ".join(text.split()), int(heading[1] or 0) + 1)
        if name.startswith(("list bullet", "list number")) and text:
            return Line(f"- {text}")
        style = style.base_style
    return Line(text)


def _table(table: "Table") -> Line:
    rows = (
        [" ".join(" ".join([cell.text, *(_table(inner).text for inner in cell.tables)]).split()) for cell in row.cells]
        for row in table.rows
    )
    return Line("\n".join(" | ".join(cells) for cells in rows if any(cells)))
