"""The typed tree: nodes, types, symbols and visitors."""
