"""The rewrites that repeat until a fixpoint, one class per module."""
