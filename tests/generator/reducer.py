"""Shrinks a failing program, by steps that keep its behaviour defined."""

from .model import source_text


def reduce(program, still_fails, attempts=600):
    """Simplify `program` in place for as long as `still_fails(source)` holds."""
    local_names = {node.declares for node in program.walk() if node.declares}
    tried = {source_text(program)}
    is_shrinking = True
    while is_shrinking:
        is_shrinking = False
        pending = [program]
        while pending and len(tried) <= attempts:
            node = pending.pop()
            for parts in node.simpler:
                before = vars(node).copy()
                vars(node).update(parts=parts, simpler=[], uses=None, declares=None)
                text = source_text(program)
                # Without its declaration, a name might bind to an outer one with other bounds.
                if text not in tried and _is_closed(program, local_names):
                    tried.add(text)
                    if still_fails(text):
                        is_shrinking = True
                        break
                vars(node).update(before)
            pending += node.children
    return source_text(program)


def _is_closed(program, local_names):
    nodes = list(program.walk())
    missing = local_names - {node.declares for node in nodes}
    return not any(node.uses in missing for node in nodes)
