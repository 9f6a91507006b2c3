"""The flags that every node caches about itself and its children.

Nodes also cache `reads` and `writes`: bit masks with one bit for each tracked variable, or for
each lane of a vector. The masks are zero until `analysis.tracking` hands out the bits.
"""

from typing import Final

OBSERVABLE: Final = 1  # atomics, barriers, emits, volatile reads, subgroup and unknown operations
DISCARDS: Final = 2
DERIVATIVE: Final = 4  # may be dropped, but not moved into divergent control flow
TEXTURE: Final = 8
BREAKS: Final = 16  # the three jumps count only where they leave the node
CONTINUES: Final = 32
RETURNS: Final = 64
CALLS: Final = 128  # holds a call of a user function
LOOPS: Final = 256
ASSIGNS: Final = 512  # holds an assignment or an increment
RUNTIME: Final = 1024  # not a constant expression, nor an ES 1.00 constant index expression
UNTYPED: Final = 2048  # holds a value of unknown type

JUMPS: Final = BREAKS | CONTINUES | RETURNS
MUST_RUN: Final = OBSERVABLE | DISCARDS
# What a call inherits from the body of its function.
INHERITED: Final = OBSERVABLE | DISCARDS | DERIVATIVE | TEXTURE

# The mask bit shared by buffers, images, shared memory and every other untracked variable.
# It is always live, and a write to it never hides an earlier one.
MEMORY: Final = 1
