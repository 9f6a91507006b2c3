"""A shader as a string constant in another language."""

from __future__ import annotations

import json
import os
import re

from glslopt.build.files import encoded, well_formed

SUFFIXES = {"c": ".h", "js": ".js", "json": ".json", "rust": ".rs", "python": ".py"}


def by_path(code: str | dict[str, str], path: str) -> dict[str, str]:
    """No driver reads stage sections, so each stage of a program is embedded by itself."""
    if isinstance(code, str):
        return {path: code}
    return {f"{os.path.splitext(path)[0]}.{stage}": text for stage, text in code.items()}


def embed(shaders: dict[str, str], language: str) -> str:
    """`shaders` maps paths to code. The text is ASCII, whatever they hold.

    >>> print(embed({"shaders/3d-sky.frag": "void main(){}"}, "rust"), end="")
    pub const SHADER_3D_SKY_FRAG: &str = "void main(){}";
    """
    if language == "json":
        by_name = {os.path.basename(path): well_formed(code) for path, code in shaders.items()}
        return json.dumps(by_name) + "\n"
    return "".join(_constant(code, language, path) for path, code in shaders.items())


def _constant(code: str, language: str, path: str) -> str:
    name = identifier(path)
    if language == "c":
        data = encoded(code)
        lines = [_c_literal(line) for line in data.splitlines(keepends=True) or [b""]]
        return f"static const char {name}[] =\n    " + "\n    ".join(lines) + ";\n"
    # The other languages hold characters, so a legacy byte in a licence becomes U+FFFD.
    text = well_formed(code)
    if language == "js":
        # Inside a page's script element, `</script>` would end it even within a string.
        literal = re.sub(r"<(?=[/!])", r"\\u003c", json.dumps(text))
        return f"export const {name} = {literal};\n"
    if language == "rust":
        return f'pub const {name}: &str = "{"".join(map(_rust_character, text))}";\n'
    return f"{name} = {text!a}\n"


def identifier(path: str) -> str:
    """In capitals, which no language here has keywords in."""
    name = "_".join(re.findall(r"[A-Za-z0-9]+", os.path.basename(path))).upper()
    # A lone word might be taken already: NULL, FILE, EOF, JSON.
    return name if "_" in name and not name[0].isdigit() else f"SHADER_{name}".rstrip("_")


def _c_literal(line: bytes) -> str:
    # Three octal digits cannot run on into the next character, and `\\?` forms no trigraph.
    escapes = {ord("\n"): "\\n", ord('"'): '\\"', ord("\\"): "\\\\"}
    text = "".join(escapes.get(b) or (chr(b) if 32 <= b < 127 else f"\\{b:03o}") for b in line)
    return '"' + re.sub(r"(?<=\?)\?", r"\\?", text) + '"'


def _rust_character(character: str) -> str:
    escapes = {"\n": "\\n", '"': '\\"', "\\": "\\\\"}
    is_plain = " " <= character <= "~"
    return escapes.get(character) or (character if is_plain else f"\\u{{{ord(character):x}}}")
