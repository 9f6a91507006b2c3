"""`python -m glslopt`."""

from glslopt.cli import run

if __name__ == "__main__":
    run()
