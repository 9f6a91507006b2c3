"""The file behind `--rename-interface`."""

from __future__ import annotations

import json
from typing import Final

from glslopt.request import ArgumentError, checked_name_map

FORMAT: Final = 1


def read_name_map(path: str) -> dict[str, str]:
    """Empty if there is no such file yet. Raises ArgumentError for a file that is not a map."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            document = json.load(file)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise ValueError(f'expected {{"format": {FORMAT}, "names": {{...}}}}')
        return checked_name_map(document.get("names") or {}) or {}
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, RecursionError) as error:
        raise ArgumentError(f"{path} is not a map of interface names: {error}") from None


def name_map_text(names: dict[str, str]) -> str:
    return json.dumps({"format": FORMAT, "names": dict(sorted(names.items()))}, indent=1) + "\n"
