"""Draws panels of horizontal bars as SVG."""

from html import escape

LABELS, PANEL, ROW, TOP, VALUE = 215, 210, 26, 34, 80
OURS, THEIRS = "#2a6fdb", "#9aa3ad"


def bar_chart(names, panels):
    """`panels` maps each title to a value for each name and a format for the values."""
    width, height = LABELS + PANEL * len(panels), TOP + ROW * len(names) + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" fill="#1f2328">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    for row, name in enumerate(names):
        parts.append(_text(LABELS - 10, TOP + ROW * row + 13, name, 'text-anchor="end"'))
    for column, (title, (values, spelling)) in enumerate(panels.items()):
        left = LABELS + PANEL * column
        parts.append(_text(left, 20, title, 'font-weight="bold"'))
        for row, (name, value) in enumerate(zip(names, values, strict=True)):
            top, length = TOP + ROW * row, (PANEL - VALUE) * value / (max(values) or 1)
            fill = OURS if name.startswith("glslopt") else THEIRS
            parts += [
                f'<rect x="{left}" y="{top}" width="{length:.1f}" height="18" fill="{fill}"/>',
                _text(left + length + 5, top + 13, spelling.format(value)),
            ]
    return "\n".join([*parts, "</svg>\n"])


def _text(x, y, content, attributes=""):
    return f'<text x="{x:.1f}" y="{y}" {attributes}>{escape(content)}</text>'
