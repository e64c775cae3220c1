"""Completing and checking a config before any job starts."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from smalln.assessment import options as assess_options
from smalln.errors import ConfigError, InputError, OptionError
from smalln.experiments import limits
from smalln.experiments.design import Design
from smalln.experiments.user_code import import_paths
from smalln.migrations import merged, with_present_names
from smalln.options import Kind, as_given, checked_options, items_of, nearest_name, unknown_option
from smalln.pipeline.home import HOME
from smalln.pipeline.user_files import with_files
from smalln.planning.request import request_of
from smalln.studies import STUDIES
from smalln.validation import options as validate_options

Config = dict[str, Any]

_MOST_BLOCKS = 10_000  # of one study
_EXAMPLES: Config = {
    "experiments": [],
    "plans": [],
    "report": {},
}  # which a user's config does not inherit
_WORDS = {"true": True, "false": False, "null": None, "none": None}
_TYPES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a finite number",
    "object": "a mapping of keys to values",
    "string": "text (put it in quotes)",
}


def completed(given: Mapping[str, Any], home: Path = HOME, own_file: bool = True) -> Config:
    """With the defaults of the project's config.yaml.

    Unless `given` comes from a file of the user's `own`, that one is theirs, examples and all.
    """
    defaults = _yaml(home / "config.yaml")
    own_work = given.get("experiments") or given.get("plans")
    if own_file:
        defaults |= _EXAMPLES | ({"datasets": []} if own_work else {})
    config: Config = merged(
        _EXAMPLES | {"archive_data": False} | defaults, with_present_names(given)
    )
    return config


def checked(config: Mapping[str, Any], home: Path = HOME, snakefile: str = "") -> Config:
    """smalln's keys, with numbers as numbers and every data set named.

    Other keys are the user's, unless they are much like ours and their `snakefile` lacks them.
    """
    schema = _yaml(home / "workflow" / "schemas" / "config.schema.yaml")
    known = list(schema["properties"])
    ours = {
        key: own for key, own in config.items() if key in known or _is_slip(key, known, snakefile)
    }
    result: Config = _typed(ours, schema, schema["$defs"])
    errors = Draft202012Validator(schema).iter_errors(result)
    faults = [fault for error in errors for fault in _explained(error)]
    if not faults:
        own_keys = list(schema["$defs"]["dataset"]["properties"])
        faults += [*_dataset_faults(result["datasets"], own_keys), *_experiment_faults(result)]
        faults += _plan_faults(result["plans"])
        for name, study in STUDIES.items():
            settings = result["studies"][name]
            most = _MOST_BLOCKS * study.block_size
            fault = study.check(settings)
            if fault:
                faults.append(f"studies.{name}: {fault}.")
            if settings.get("replicates", {}).get(result["precision"], 0) > most:
                faults.append(f"studies.{name}.replicates: the limit is {most:,}.")
    if faults:
        raise ConfigError("\n  ".join(["The config cannot be run:", *dict.fromkeys(faults)]))
    return with_files(result, lambda _, path: str(Path(path).expanduser()))


def _yaml(path: Path) -> Any:
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _is_slip(key: Any, known: list[str], snakefile: str) -> bool:
    name = str(key)
    if re.search(rf"""["']{re.escape(name)}["']""", snakefile):
        return False
    return bool(get_close_matches(name.lower(), known, 1, 0.66 if len(name) < 4 else 0.8))


def _typed(value: Any, schema: Config, definitions: Config) -> Any:
    """YAML reads 1e-3 as text, and Snakemake does so for every value in a nested --config."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    if isinstance(value, Mapping):
        known = schema.get("properties", {})
        others = schema.get("additionalProperties")
        rest = others if isinstance(others, dict) else {}
        return {key: _typed(own, known.get(key, rest), definitions) for key, own in value.items()}
    if isinstance(value, list):
        return [_typed(item, schema.get("items", {}), definitions) for item in value]
    kinds = schema.get("type", "")
    free = schema.get("title") == "setting"
    if isinstance(value, str) and (free or kinds == "boolean") and value.lower() in _WORDS:
        return _WORDS[value.lower()] if value != "none" else value  # as some estimators take it
    if (
        free
        and isinstance(value, str)
        and re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", value)
    ):
        return int(value) if value.lstrip("+-").isdecimal() else float(value)
    if isinstance(value, str) and "string" in kinds:
        return value
    if isinstance(value, str | float) and not free and ("integer" in kinds or "number" in kinds):
        return _number(value)
    return value


def _number(value: str | float) -> str | float:
    try:
        number = float(value)
    except ValueError:
        return value
    if not math.isfinite(number):
        return str(value)  # the schema's bounds would let NaN through
    if isinstance(value, str) and value.isdecimal():
        return int(value)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _explained(error: ValidationError) -> Iterator[str]:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in error.absolute_path)
    where = "".join(parts).lstrip(".")
    value: Any = error.instance
    allowed: Any = error.validator_value
    if error.validator == "additionalProperties":
        known = list(error.schema["properties"])  # type: ignore[index]
        own = " If it is a key of your own, give it a name less like that." if not where else ""
        for key in (key for key in value if key not in known):
            yield f"{where}{'.' if where else ''}{key}: unknown key. {_hint(key, known)}{own}"
    elif error.validator == "enum":
        yield f"{where}: {value!r} is not allowed. {_hint(value, list(map(str, allowed)))}"
    elif error.validator == "type":
        kinds = [allowed] if isinstance(allowed, str) else allowed
        names = " or ".join(_TYPES[kind] for kind in kinds if kind in _TYPES)
        yield f"{where}: must be {names}, got {value!r}."
    elif error.validator == "maximum":
        yield f"{where}: {value:,} is past the limit of {allowed:,}."
    elif error.validator == "maxItems":
        yield f"{where}: it has {len(value):,} entries, and the limit is {allowed:,}."
    elif error.validator == "uniqueItems" and isinstance(value, list):
        yield f"{where}: {next(v for v in value if value.count(v) > 1)!r} is listed twice."
    elif error.validator == "pattern":
        yield f"{where}: {value!r} may hold only letters, digits, '_', '-' and '.'."
    else:
        yield f"{where or 'top level'}: {error.message}."


def _hint(given: object, known: Sequence[str]) -> str:
    nearest = nearest_name(given, known)
    if nearest is not None:
        return f"Did you mean {nearest!r}?"
    return f"Choose from {', '.join(map(repr, known))}."


def _check_options(dataset: Config, own_keys: list[str]) -> None:
    """As `assess` or `validate` would. Text for a number or a truth value is replaced by that."""
    table = assess_options.OPTIONS
    if "risk" in dataset:
        table = validate_options.OPTIONS
        own_keys = ["name", "path"]
        foreign = sorted(dataset.keys() & assess_options.OPTIONS.keys() - table.keys())
        if foreign:
            raise OptionError(f"With `risk` nothing is fitted, so `{foreign[0]}` does not apply.")
    # The seed is the whole config's, and a config can hold no estimator.
    known = [name for name in table if name != "seed" and table[name].kind is not Kind.PYTHON]
    given = {key: value for key, value in dataset.items() if key not in own_keys}
    for key, value in given.items():
        if key not in known:
            raise unknown_option(key, [*known, *own_keys])
        is_text = table[key].kind in (Kind.FILE, Kind.TEXT) and table[key].check is as_given
        is_list = table[key].kind in (Kind.LIST, Kind.WORDS)
        if value is None:
            raise OptionError(f"`{key}` has no value.")
        # YAML reads no as false, and 2020 as a number.
        if (is_text and type(value) is not str) or (is_list and bool in map(type, items_of(value))):
            raise OptionError(f"`{key}` must be text (put it in quotes), got {value!r}.")
    for key, value in checked_options(table, given).items():
        if table[key].kind in (Kind.NUMBER, Kind.FLAG, Kind.SWITCH):
            dataset[key] = value
    analysis = assess_options.part_of(given, assess_options.ANALYSIS)
    if analysis and "risk" not in dataset:
        from smalln.assessment.request import request_of as assessment_of  # slow to import

        assessment_of(**analysis)


def _dataset_faults(datasets: list[Config], own_keys: list[str]) -> Iterator[str]:
    """Also gives each data set its default name. `own_keys` are no options of `assess`."""
    names = set()
    for place, dataset in enumerate(datasets):
        where = f"datasets[{place}]"
        try:
            _check_options(dataset, own_keys)
        except InputError as error:
            yield f"{where}: {error}"
        if ("path" in dataset) == ("bundled" in dataset):
            yield f"{where}: give either `path` or `bundled`."
            continue
        if "path" in dataset:
            stem = Path(dataset["path"].removesuffix(".gz")).stem
            dataset.setdefault("name", re.sub(r"[^A-Za-z0-9_-]+", "_", stem)[:100])
        name = str(dataset.setdefault("name", dataset.get("bundled")))
        if name.lower() in names:  # some file systems ignore case
            yield f"{where}: another data set is called {name!r}; give this one a `name`."
        names.add(name.lower())
        if max(dataset.get("k", [0])) >= dataset.get("train_rows", math.inf):
            yield f"{where}.k: {max(dataset['k'])} must be below train_rows."


def _plan_faults(plans: list[Config]) -> Iterator[str]:
    """Also gives each plan its default name."""
    names = [plan.setdefault("name", f"plan{n}").lower() for n, plan in enumerate(plans, 1)]
    for place, plan in enumerate(plans):
        if names[place] in names[:place]:
            yield f"plans[{place}].name: another plan is called {plan['name']!r}."
        try:
            request_of({key: value for key, value in plan.items() if key != "name"})
        except InputError as error:
            yield f"plans[{place}]: {error}"


def _experiment_faults(config: Config) -> Iterator[str]:
    names = [each["name"].lower() for each in config["experiments"]]
    for place, entry in enumerate(config["experiments"]):
        where = f"experiments[{place}]"
        if names[place] in names[:place]:
            yield f"{where}.name: another experiment is called {entry['name']!r}."
        yield from (where + fault for fault in limits.faults(Design(entry, config["precision"])))
        for path in import_paths(entry):
            if Path(path).is_absolute() or ".." in Path(path).parts:
                yield f"{where}: {path} must be in the study folder, and be named from there."
