"""Syntax to typed tree: scopes, types, overloads, built-ins and precision."""
