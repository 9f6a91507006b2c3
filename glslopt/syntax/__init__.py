"""Text to syntax and back: preprocessor, parser, printer."""
