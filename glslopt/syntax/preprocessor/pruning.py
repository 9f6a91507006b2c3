"""Finds the functions and macros of a residual stream that nothing names, in any configuration."""

from __future__ import annotations

from glslopt.syntax.source import is_name, tokenize
from glslopt.syntax.tokens import TokenStream

# A directive's text, or a token, with the position of the token or of the one that follows.
Entry = tuple[str, int]


def entries_of(stream: TokenStream) -> list[Entry]:
    """Tokens and directives in one list. Only a directive starts with `#` and a letter."""
    entries: list[Entry] = []
    done = 0
    for position, text in [*stream.directives, (len(stream.texts), "")]:
        entries += [(stream.texts[n], n) for n in range(done, position)]
        if text:
            entries.append((text, position))
        done = position
    return entries


def is_directive(text: str) -> bool:
    return text.startswith("#") and text[1:2].isalpha()


def prune(entries: list[Entry], roots: list[str], kept: list[str]) -> list[Entry]:
    """Without a function called one of `roots`, the shader is a library and keeps them all."""
    texts = [text for text, _ in entries]
    owners = [""] * len(texts)  # the macro or function that each entry is part of
    words = [tokenize(text)[2:] if is_directive(text) else [text] for text in texts]
    is_regular = True
    for index, text in enumerate(texts):
        if is_directive(text) and "##" in words[index]:
            return entries  # any name could be built
        if text.startswith(("#define ", "#undef ")):
            owners[index] = words[index][0]
            is_regular = is_regular and text.count("{") == text.count("}")
    spans = _function_spans(texts, set(owners)) if is_regular else []
    if any(name in roots for name, _, _ in spans):
        for name, start, end in spans:
            owners[start:end] = [name] * (end - start)

    mentions: dict[str, list[str]] = {}
    for owner, names in zip(owners, words, strict=True):
        mentions.setdefault(owner, []).extend(names)
    live: set[str] = set()
    waiting = ["", *roots, *kept]
    while waiting:
        name = waiting.pop()
        if name not in live:
            live.add(name)
            waiting += mentions.get(name, [])
    return _without_empty_groups([entries[n] for n in range(len(texts)) if owners[n] in live])


def _function_spans(texts: list[str], macros: set[str]) -> list[tuple[str, int, int]]:
    """The definitions that can be cut out whole. None, if an arm leaves a brace unmatched."""
    spans: list[tuple[str, int, int]] = []
    depths: list[int] = []  # the brace depth at each open conditional
    depth = 0
    start = 0
    is_clear = True  # no conditional has split a global declaration that may still be going on
    for index, text in enumerate(texts):
        if is_directive(text):
            if text.startswith("#if"):
                depths.append(depth)
            elif text.startswith(("#el", "#endif")):
                if depths[-1] != depth:
                    return []
                if text == "#endif":
                    depths.pop()
            if index == start:
                start += 1
            elif depth == 0:
                is_clear = False
        elif text == "{":
            depth += 1
        elif text == "}" or text == ";":
            depth -= 1 if text == "}" else 0
            if depth != 0:
                continue
            name = _function_name(texts[start : index + 1], macros) if text == "}" else ""
            if name and is_clear:
                spans.append((name, start, index + 1))
            if name or text == ";":
                start = index + 1
                is_clear = is_clear or not depths
    return spans


def _function_name(texts: list[str], macros: set[str]) -> str:
    head = texts[: texts.index("(")] if "(" in texts else []
    if not 2 <= len(head) <= 3 or not all(is_name(t) and t not in macros for t in head):
        return ""
    if texts[texts.index("{") - 1] != ")" or head[-1] in ("layout", "subroutine"):
        return ""
    has_only_conditionals = all(
        text.startswith(("#if", "#el", "#endif")) for text in texts if is_directive(text)
    )
    return head[-1] if has_only_conditionals else ""


def _without_empty_groups(entries: list[Entry]) -> list[Entry]:
    kept: list[Entry] = []
    for entry in entries:
        if entry[0] == "#endif":
            while kept[-1][0].startswith("#el"):
                kept.pop()
            if kept[-1][0].startswith("#if"):
                kept.pop()
                continue
        kept.append(entry)
    return kept
