"""Random well-typed shaders with defined behaviour, to run before and after optimization."""
