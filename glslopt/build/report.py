"""One self-contained page about a build. It has no scripts, and all text is escaped."""

from __future__ import annotations

import os
import re
from html import escape
from typing import Final

from glslopt.build.files import well_formed
from glslopt.build.programs import Built, Variant, total_stats
from glslopt.build.variants import describe_setting
from glslopt.compiler import size_of
from glslopt.diagnostics import Diagnostic

# Each group's name is the element that shows it.
_HIGHLIGHTED: Final = re.compile(
    r"(?P<i>//[^\n]*|/\*.*?(?:\*/|\Z))"
    r"|(?P<u>\#[ \t]*\w+)"
    r"|(?P<s>(?<!\w)(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\w*|\b(?:true|false)\b)"
    r"|\b(?P<em>void|bool|u?int|float|double|[biud]?vec[234]|d?mat[234](?:x[234])?"
    r"|[iu]?(?:sampler|image)(?:[123]D|Cube|Buffer)\w*)\b"
    r"|\b(?P<b>attribute|break|buffer|case|centroid|const|continue|default|discard|do|else|flat"
    r"|for|highp|if|in|inout|invariant|layout|lowp|mediump|out|precise|precision|return|shared"
    r"|smooth|struct|switch|uniform|varying|while)\b",
    re.DOTALL | re.ASCII,
)
_POLICY: Final = "default-src 'none'; style-src 'unsafe-inline'"
_MAX_OPEN: Final = 3  # with more programs than this, each starts folded


def report_page(results: list[Built]) -> str:
    with open(os.path.join(os.path.dirname(__file__), "report.css"), encoding="utf-8") as file:
        style = file.read()
    groups = [group for built in results for group in built.distinct()]
    totals = total_stats(results)
    facts = (
        f"Programs: {len(results)}. Settings: {sum(len(built.variants) for built in results)}. "
        f"Distinct outputs: {len(groups)}. Failed: {sum(built.failed for built in results)}."
    )
    cards = "".join(
        f"<div><span>{escape(name)}</span>{_change(*pair)}</div>" for name, pair in totals.items()
    )
    sections = "".join(_program(built, len(results) <= _MAX_OPEN) for built in results)
    return well_formed(
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>glslopt report</title>\n<style>\n{style}</style>\n"
        f"<header><h1>glslopt report</h1><p>{facts}</p></header>\n"
        f'<div class="totals">{cards}</div>\n{sections}</html>\n'
    )


def _program(built: Built, is_open: bool) -> str:
    groups = built.distinct()
    summary = f"<strong>{escape(built.program.name)}</strong>"
    if built.failed:
        summary += '<span class="worse">failed</span>'
    if len(built.variants) > 1:
        summary += f"<span>{len(built.variants)} settings, {len(groups)} distinct</span>"
    elif groups:
        summary += f"<span>{_change(*groups[0][0].stats['bytes'])} bytes</span>"
    included = built.variants[0].job.includes.texts()
    sources = [("Before", file.name, file.text) for file in built.program.files]
    sources += [("Included", name, included.get(name, "")) for name in built.included()]
    before = "".join(
        _folded(role, name, text, _code(text), role == "Before") for role, name, text in sources
    )
    after = "".join(_outcome(group, group is groups[0]) for group in groups)
    table = _variants_table(groups) if len(built.variants) > 1 and groups else ""
    return (
        f'<details class="program"{" open" * (is_open or built.failed)}>'
        f"<summary>{summary}</summary>{_messages(built.diagnostics)}{table}"
        f'<div class="sides"><div>{before}</div><div>{after}</div></div></details>\n'
    )


def _messages(diagnostics: list[Diagnostic]) -> str:
    lines = [line for each in diagnostics for line in (str(each), *each.notes)]
    return "".join(f'<p class="message">{escape(line)}</p>' for line in lines)


def _variants_table(groups: list[list[Variant]]) -> str:
    names = list(groups[0][0].stats)
    rows = [["<th>Settings with the same output", *[f"<th>{escape(name)}" for name in names]]]
    for group in groups:
        settings = " ".join(f"<code>{escape(describe_setting(v.setting))}</code>" for v in group)
        stats = group[0].stats
        counts = [f"<td>{_change(*stats[name]) if name in stats else ''}" for name in names]
        rows.append([f"<td>{settings}", *counts])
    return f"<table>{''.join('<tr>' + ''.join(row) for row in rows)}</table>"


def _outcome(group: list[Variant], is_open: bool) -> str:
    variant = group[0]
    outcome = variant.outcome
    label = describe_setting(variant.setting) + (f" and {len(group) - 1} more" if group[1:] else "")
    details = _passes(outcome.remarks)
    if not variant.setting:
        rows = [f"<tr><td>{escape(n)}<td>{_change(*pair)}" for n, pair in variant.stats.items()]
        details += f"<table>{''.join(rows)}</table>"
    outputs = outcome.outputs
    if outcome.is_program:
        code = "".join(_folded(s, "", x.code, _code(x.code), True) for s, x in outputs.items())
    else:
        code = _code(variant.code)
    text = "".join(output.code for output in outputs.values())
    return _folded("After", label, text, code + details, is_open)


def _passes(remarks: list[Diagnostic]) -> str:
    by_pass: dict[str, list[str]] = {}
    for remark in remarks:
        name, _, text = remark.message.partition(": ")
        line = f"<li><code>{escape(remark.file)}:{remark.line}</code> {escape(text)}"
        by_pass.setdefault(name, []).append(line)
    if not by_pass:
        return ""
    items = "".join(
        f"<details><summary>{escape(name)}<span>{len(lines)}</span></summary>"
        f"<ul>{''.join(dict.fromkeys(lines))}</ul></details>"
        for name, lines in by_pass.items()
    )
    return f'<div class="passes"><h2>What each pass did</h2>{items}</div>'


def _folded(role: str, name: str, text: str, content: str, is_open: bool) -> str:
    return (
        f"<details{' open' * is_open}><summary><strong>{role}</strong> {escape(name)}"
        f"<span>{size_of(text):,} bytes</span></summary>{content}</details>"
    )


def _code(text: str) -> str:
    lines = re.findall(r".*\n|.+", highlight(text))
    return f"<pre>{''.join(f'<span>{line}</span>' for line in lines)}</pre>"


def highlight(text: str) -> str:
    """No element goes past the end of a line.

    >>> highlight("if (a < 1.0) // <b>")
    '<b>if</b> (a &lt; <s>1.0</s>) <i>// &lt;b&gt;</i>'
    """

    def marked(match: re.Match[str]) -> str:
        tag = match.lastgroup
        return "\n".join([f"<{tag}>{line}</{tag}>" for line in match[0].split("\n")])

    # No pattern matches within an escape.
    return _HIGHLIGHTED.sub(marked, escape(text, quote=False))


def _change(before: int, after: int) -> str:
    text = f"{before:,} → {after:,}"
    if before == after or not before:
        return text
    kind = "better" if after < before else "worse"
    return f'{text} <small class="{kind}">{(after - before) / before:+.0%}</small>'
