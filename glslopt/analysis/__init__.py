"""Questions about the tree. Nothing here rewrites it."""
