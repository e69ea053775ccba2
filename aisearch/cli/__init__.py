"""The `aisearch` command. Each module here is a subcommand, whose `add_parser` sets `run`."""

import argparse
import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a subcommand. What the user can put right is reported in one line, with exit code 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    parser = argparse.ArgumentParser("aisearch", description="Courseware for classical AI search.")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}").add_parser(subparsers)
    options, others = parser.parse_known_args(arguments)
    if others and not hasattr(options, "others"):
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    options.others = others
    try:
        return options.run(options) or 0
    except (ValueError, TypeError, OSError, ImportError) as error:
        print(f"aisearch: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
