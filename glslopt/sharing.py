"""Which configurations of a shader can use one translation."""

from __future__ import annotations

from glslopt.syntax.precision_words import tokens_without_precision
from glslopt.syntax.preprocessor.configurations import Configuration
from glslopt.translation import Translation


def key_of(configuration: Configuration) -> object:
    """Equal for configurations that are the same shader."""
    return _key(configuration, configuration.stream.texts, configuration.stream.assumes_es)


def es_twins(chosen: dict[Configuration, Translation]) -> dict[Configuration, Translation]:
    """For each desktop configuration, any ES one that differs only in having precisions."""
    valid = [each for each, translation in chosen.items() if translation.shader is not None]
    twins: dict[object, Translation] = {}
    for each in valid:
        tokens = each.stream.texts
        # The words are taken out of the printed text, where a string could hold them too.
        if each.stream.assumes_es and not any(token.startswith('"') for token in tokens):
            twins.setdefault(_key(each, tokens_without_precision(tokens), False), chosen[each])
    if not twins:
        return {}
    return {each: twin for each in valid if (twin := twins.get(key_of(each))) is not None}


def _key(configuration: Configuration, tokens: list[str], assumes_es: bool) -> object:
    stream = configuration.stream
    return (
        tuple(tokens),
        tuple(stream.directives),
        frozenset(stream.open_macros),
        assumes_es,
        tuple(configuration.errors),
    )
