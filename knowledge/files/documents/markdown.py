"""Markdown, which is kept as it is written but for its headings and front matter."""

import re

from knowledge.files.documents.dates import as_date
from knowledge.files.documents.file import File
from knowledge.library.outline import Line, Outline, could_be_title

_FRONT_MATTER = re.compile(r"\s*--- *\n(\w+:.*?)\n--- *(?:\n|$)", re.DOTALL)
_FIELD = re.compile(r"^(title|date): *[\"']?(.*?)[\"']? *$", re.MULTILINE)
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(\S.*)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_WITHDRAWN = re.compile(r"(?<!~)~~[^~\n]+~~(?!~) ?|<!--(?:(?!<!--).)*?-->", re.DOTALL)
_UNSEEN = str.maketrans({"\xa0": " ", "\xad": None, "\0": None})


def read_markdown(file: File) -> Outline:
    text, fields = file.text(), {}
    if front := _FRONT_MATTER.match(text):
        text, fields = text[front.end() :], dict(_FIELD.findall(front[1]))
    return Outline(markdown_lines(text), fields.get("title", ""), as_date(fields.get("date", "")))


def markdown_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    is_code = False
    for line in map(str.rstrip, _WITHDRAWN.sub("", text).translate(_UNSEEN).splitlines()):
        is_code ^= line.lstrip().startswith(("```", "~~~"))
        if not is_code and (heading := _HEADING.fullmatch(line)):
            lines.append(Line(re.sub(r" #+$", "", heading[2]).strip("* "), len(heading[1])))
        elif not is_code and _UNDERLINE.fullmatch(line) and lines and could_be_title(lines[-1].text):
            lines[-1] = Line(lines[-1].text.strip(), 1 if line[0] == "=" else 2)
        else:
            lines.append(Line(line))
    return lines
