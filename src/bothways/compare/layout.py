"""Headings, paragraphs, lists and tables, as plain text or as HTML."""

import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

WIDTH = 72


class Section(NamedTuple):
    """Part of a report. The first row of `table` and its first column are headings."""

    heading: str = ""
    table: Sequence[Sequence[str]] = ()
    text: str = ""
    points: Sequence[str] = ()


class Page(list[Section]):
    """Sections that print as text, and show in a notebook as HTML."""

    def __repr__(self) -> str:
        return "\n\n".join("\n".join(_lines(section)) for section in self)

    def _repr_html_(self) -> str:
        # The classes stop a notebook from reading two dollar signs in a name as mathematics.
        parts = ['<div class="bothways-comparison tex2jax_ignore mathjax_ignore">']
        for heading, table, text, points in self:
            if heading:
                parts.append(f"<p><strong>{escape(heading)}</strong></p>")
            if table:
                head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in table[0])
                parts.append('<div style="overflow-x: auto">')
                parts.append(f"<table><thead><tr>{head}</tr></thead><tbody>")
                for name, *cells in table[1:]:
                    row = "".join(f"<td>{escape(cell)}</td>" for cell in cells)
                    parts.append(f'<tr><th scope="row">{escape(name)}</th>{row}</tr>')
                parts.append("</tbody></table></div>")
            if text:
                parts.append(f"<p>{escape(text)}</p>")
            if points:
                parts += ["<ul>", *(f"<li>{escape(point)}</li>" for point in points), "</ul>"]
        return "\n".join([*parts, "</div>"])


def _lines(section: Section) -> Iterator[str]:
    yield from _wrap(section.heading, "", "")
    yield from _table(*section.table) if section.table else ()
    yield from _wrap(section.text, "  ", "  ")
    for point in section.points:
        yield from _wrap(point, "  - ", "    ")


def _table(head: Sequence[str], *rows: Sequence[str]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    if sum(widths) + 2 * len(widths) <= WIDTH:
        for row in head, ["-" * width for width in widths], *rows:
            yield f"  {'  '.join(map(str.ljust, row, widths))}".rstrip()
        return
    for name, *cells in rows:  # numbers with many digits do not fit side by side
        yield from _wrap(name, "  ", "  ")
        for heading, cell in zip(head[1:], cells, strict=True):
            yield from _wrap(f"{heading}: {cell}", "    ", "      ")


def _wrap(text: str, first: str, rest: str) -> list[str]:
    wrapper = textwrap.TextWrapper(WIDTH, first, rest, break_on_hyphens=False)
    lines = wrapper.wrap(text.replace(" = ", "\0=\0"))  # "p = 0.03" stays on one line
    return [line.replace("\0", " ") for line in lines]
