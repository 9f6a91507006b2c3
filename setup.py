"""Adds to the build in pyproject.toml: the grammar with its tables, and mypyc.

GLSLOPT_COMPILE=0 skips mypyc. GLSLOPT_COMPILE=1 fails rather than install uncompiled.
"""

import os
import runpy
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

COMPILE = os.environ.get("GLSLOPT_COMPILE", "")
MAIN_JOB = ["syntax", "semantics", "tree", "evaluate", "analysis", "passes", "finish", "minify"]
MAIN_JOB_MODULES = ["glslopt/options.py", "glslopt/pipeline.py"]
TABLES = "glslopt/syntax/tables.py"  # run by this script, and too cold to be worth compiling


class BuildWithGrammar(build_py):
    def run(self):
        super().run()
        if not self.editable_mode:
            package = Path(self.build_lib, "glslopt")
            shutil.copytree("grammar", package / "grammar", dirs_exist_ok=True)
            runpy.run_path(TABLES)["write_tables"](str(package / "syntax"))


class BuildWithMypyc(build_ext):
    """Runs mypyc only here, so that metadata, source archives and editable installs never do."""

    def run(self):
        if self.editable_mode:
            return
        try:
            self.compile_main_job()
        except (BaseError, CCompilerError, OSError, SystemExit) as error:
            if COMPILE == "1":
                raise
            print(f"glslopt: installing uncompiled, which is slower: {error}", file=sys.stderr)
            self.extensions = []
            for pattern in ("*.so", "*.pyd"):
                for library in Path(self.build_lib).rglob(pattern):
                    library.unlink()

    def compile_main_job(self):
        from mypyc.build import mypycify

        check_c_compiler(self.build_temp)
        paths = [str(path) for name in MAIN_JOB for path in Path("glslopt", name).rglob("*.py")]
        paths = sorted(path for path in paths if Path(path) != Path(TABLES)) + MAIN_JOB_MODULES
        checks = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
        self.distribution.ext_modules = mypycify(
            [*checks, f"--cache-dir={self.build_temp}/mypy", *paths],
            opt_level="2",
            debug_level="0",
            multi_file=True,
            group_name="glslopt_native",
            target_dir=f"{self.build_temp}/c",
        )
        build = ParallelBuild(self.distribution)
        build.ensure_finalized()
        build.run()


class ParallelBuild(build_ext):
    """setuptools compiles the files of one library in turn; this uses every core."""

    def build_extensions(self):
        compile_in_turn = self.compiler.compile

        def compile_at_once(sources, **settings):
            largest_first = sorted(sources, key=os.path.getsize, reverse=True)
            with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
                objects = pool.map(lambda path: compile_in_turn([path], **settings), largest_first)
                return [path for paths in objects for path in paths]

        if self.compiler.compiler_type == "unix":
            self.compiler.compile = compile_at_once
            for extension in self.extensions:
                # A newer compiler's warnings must not cost the user the compiled build.
                # Fused multiply-adds would make folded constants depend on the machine.
                flags = ["-Wno-error", "-ffp-contract=off"]
                extension.extra_compile_args = [*extension.extra_compile_args, *flags]
        super().build_extensions()


def check_c_compiler(folder):
    """Fail in a moment, rather than after mypyc has written all its C."""
    import sysconfig
    from distutils.ccompiler import new_compiler
    from distutils.sysconfig import customize_compiler

    probe = Path(folder, "probe.c")
    probe.parent.mkdir(parents=True, exist_ok=True)
    probe.write_text("#include <Python.h>\n")
    compiler = new_compiler()
    customize_compiler(compiler)
    compiler.compile([str(probe)], output_dir=folder, include_dirs=[sysconfig.get_path("include")])


class MaybeCompiled(Distribution):
    def has_ext_modules(self):
        return COMPILE != "0"


# In a folder that lasts, compiled modules of an earlier build would hide newer source.
with tempfile.TemporaryDirectory(prefix="glslopt-build-") as scratch:
    setup(
        distclass=MaybeCompiled,
        cmdclass={"build_py": BuildWithGrammar, "build_ext": BuildWithMypyc},
        options={"build": {"build_base": scratch}},
    )
