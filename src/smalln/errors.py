"""The faults of a user's input. Each message names the cause, and what to change."""


class InputError(ValueError):
    """Any of them. The command and the pipeline show its message, and no traceback."""


class OptionError(InputError):
    """An option has a wrong name or value."""


class TableError(InputError):
    """A table cannot be used as it is."""


class PlanError(InputError):
    """No plan can be made as asked."""


class ExperimentError(InputError):
    """An experiment cannot be set up as the config says."""


class ConfigError(InputError):
    """The config cannot be run. The message names every fault."""


class FormatError(InputError):
    """A result file is in a format that this version does not know."""
