"""Rewrites that only save bytes."""
