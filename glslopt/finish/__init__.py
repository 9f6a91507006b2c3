"""Steps that run once after the fixpoint and make the tree printable."""
