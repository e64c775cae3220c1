"""The `smalln` command. It imports the library only once it has work, so that --help is quick."""

import argparse
import atexit
import gc
import sys
from collections.abc import Sequence

from smalln.assessment.options import OPTIONS as ASSESS_OPTIONS
from smalln.cli import assess, init, plan, run, validate, verify
from smalln.cli.output import SHOWING, discard_stdout, reopen_closed_streams, with_flags
from smalln.errors import OptionError
from smalln.options import unknown_option
from smalln.planning.options import OPTIONS as PLAN_OPTIONS
from smalln.validation.options import OPTIONS as VALIDATE_OPTIONS

_COMMANDS = {
    "assess": assess,
    "validate": validate,
    "plan": plan,
    "init": init,
    "run": run,
    "verify": verify,
}
_TABLES = {"assess": ASSESS_OPTIONS, "validate": VALIDATE_OPTIONS, "plan": PLAN_OPTIONS}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="smalln", description="How wrong a classifier trained on few samples really is."
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command")
    for module in _COMMANDS.values():
        module.declare(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    reopen_closed_streams()
    try:
        return _run_command(arguments)
    except BrokenPipeError:
        return 141  # as a shell reports SIGPIPE
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            discard_stdout()


def _run_command(arguments: Sequence[str] | None) -> int:
    parser = _parser()
    parsed, unknown = parser.parse_known_args(arguments)
    options = vars(parsed)
    flags = [word for word in unknown if word.startswith("--")]
    if flags and options["command"] in _TABLES:
        name = flags[0].removeprefix("--").partition("=")[0].replace("-", "_")
        fault = unknown_option(name, [*_TABLES[options["command"]], *SHOWING])
        if name == "risk":
            fault = OptionError("`risk` is an option of smalln validate, which fits nothing.")
        print(f"smalln {options['command']}: {with_flags(str(fault))}", file=sys.stderr)
        return 2
    if options["command"] == "run":
        options["others"] = unknown
    elif unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if options.pop("version"):
        import smalln

        print(smalln.__version__)
        return 0
    name = options.pop("command")
    if name is None:
        parser.print_help()
        return 2
    atexit.register(gc.freeze)  # or Python spends half a second on the libraries' cycles as it ends
    try:
        return int(_COMMANDS[name].run(options))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        raise
    except (ValueError, OSError) as error:
        print(f"smalln {name}: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        advice = "Close other programs, or use a larger machine."
        print(f"smalln {name}: There is not enough memory for this. {advice}", file=sys.stderr)
        return 2
