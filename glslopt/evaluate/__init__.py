"""Compile-time evaluation, exact to the bit or declined."""
