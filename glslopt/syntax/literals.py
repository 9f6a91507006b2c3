"""Spells numbers so that they read back exactly."""

from __future__ import annotations

from array import array
from typing import Final

INT_MIN: Final = -(1 << 31)
MAX_CACHED: Final = 4096
_digits_of: Final[dict[float, tuple[str, int]]] = {}


def _single(number: float) -> float:
    return array("f", (number,))[0]


def _shortest_digits(magnitude: float, is_double: bool) -> tuple[str, int]:
    """The fewest digits, and the power of ten to multiply them by."""
    found = None if is_double else _digits_of.get(magnitude)
    if found is not None:
        return found
    for places in range(17):
        text = "%.*e" % (places, magnitude)  # noqa: UP031
        if (float(text) if is_double else _single(float(text))) == magnitude:
            break
    mantissa, _, exponent = text.partition("e")
    found = mantissa.replace(".", ""), int(exponent) - places
    if not is_double:
        if len(_digits_of) > MAX_CACHED:
            _digits_of.clear()
        _digits_of[magnitude] = found
    return found


def float_text(number: float, is_double: bool, minify: bool) -> str:
    sign = "-" if number < 0 or (number == 0 and str(number)[0] == "-") else ""
    digits, exponent = _shortest_digits(abs(number), is_double)
    point = len(digits) + exponent
    if exponent >= 0:
        whole, fraction = digits + "0" * exponent, ""
    elif point > 0:
        whole, fraction = digits[:point], digits[point:]
    else:
        whole, fraction = "", "0" * -point + digits
    if minify:
        text = f"{whole}.{fraction}"
        scientific = f"{digits}e{exponent}"
        if len(scientific) < len(text):
            text = scientific
    elif -6 < point < 10:
        text = f"{whole or '0'}.{fraction or '0'}"
    else:
        text = f"{digits[0]}.{digits[1:] or '0'}e{point - 1}"
    return sign + text + ("lf" if is_double else "")


def int_text(number: int, is_unsigned: bool) -> str:
    if is_unsigned:
        # A mask is easier to read in hexadecimal, and its few distinct digits compress better.
        decimal, hexadecimal = str(number), f"{number:x}"
        is_mask = len(decimal) > 6 and len(set(hexadecimal)) <= 2 < len(set(decimal))
        return f"0x{hexadecimal}u" if is_mask else decimal + "u"
    # The literal 2147483648 does not fit an int, even after a minus sign.
    return "(-2147483647-1)" if number == INT_MIN else str(number)


def short_quotient(number: float) -> tuple[float, float] | None:
    """Small whole numbers whose quotient rounds to `number`, as 1 and 3 do to .33333334."""
    magnitude = abs(number)
    if not 1e-6 < magnitude < 1e3:
        return None
    # The convergents of a continued fraction are its best approximations.
    top, bottom, previous_top, previous_bottom = 1, 0, 0, 1
    rest = magnitude
    while bottom < 100_000:
        whole = int(rest)
        top, previous_top = whole * top + previous_top, top
        bottom, previous_bottom = whole * bottom + previous_bottom, bottom
        if _single(top / bottom) == magnitude:
            return float(top if number > 0 else -top), float(bottom)
        if rest == whole:
            break
        rest = 1 / (rest - whole)
    return None
