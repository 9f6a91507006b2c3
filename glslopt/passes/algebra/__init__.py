"""The rules of the AlgebraicSimplifier. Each returns its argument when it does not apply."""
