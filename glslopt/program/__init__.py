"""Whole programs: linked stages, multi-stage files, baked constants and reflection."""
