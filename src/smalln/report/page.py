"""The report's pages, from the results. Every value is escaped, so users' text stays text."""

import base64
import hashlib
import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jinja2 import Environment

from smalln.assessment.display import wording
from smalln.assessment.display.html import as_section
from smalln.assessment.serialise import from_dict
from smalln.display import estimates
from smalln.display.pages import templates
from smalln.display.sentences import joined
from smalln.experiments.design import Design
from smalln.experiments.figures import figures_of
from smalln.planning import display as plan_display
from smalln.planning import wording as plan_wording
from smalln.report import notation
from smalln.report.anchors import Anchors, linked_across
from smalln.report.claims import Claims
from smalln.report.equations import EQUATIONS, with_equations_linked
from smalln.report.experiment import experiment_section
from smalln.report.settings import item_name, quantity, settings
from smalln.studies import STUDIES
from smalln.studies.declaration import NEDELKO, RAUDYS
from smalln.studies.names import RULE_NAMES
from smalln.studies.printed import printed_values
from smalln.validation import display as risk_display
from smalln.validation import wording as risk_wording
from smalln.validation.record import from_dict as validation_from_dict

RESOURCES = ("report/templates/*", "studies/*/*/*.html")

_PACKAGE = Path(__file__).parents[1]
_TITLE = "How wrong is a classifier trained on few samples?"
_TEXTS = {
    RAUDYS: {
        "id": "raudys",
        "name": "Raudys' chapter 3",
        "author": "Š. Raudys",
        "title": "Statistical and Neural Classifiers",
        "part": ", chapter 3",
    },
    NEDELKO: {
        "id": "nedelko",
        "name": "Nedel'ko's paper",
        "author": "V. Nedel'ko",
        "title": "Evaluating misclassification probability using empirical risk",
        "part": "",
    },
}


@dataclass(frozen=True)
class Picture:
    """`stem` is the figure's path from the page, less its ending."""

    png: bytes
    stem: str
    source: str


def pages(provenance: dict[str, Any], claims: pd.DataFrame, **results: Any) -> dict[str, str]:
    """By their files' names, less the ending. `results` are named "folder/stem"."""
    config = provenance["config"]

    def folder(name: str, source: str = "") -> dict[str, Any]:
        return {
            key.rpartition("/")[2]: (
                Picture(value, f"figures/{key}", source) if isinstance(value, bytes) else value
            )
            for key, value in results.items()
            if key.rpartition("/")[0] == name
        }

    sources: dict[str, list[Any]] = {}
    for study in map(STUDIES.__getitem__, config["run"]):
        sources.setdefault(study.source, []).append((study, folder(study.name, study.source)))
    sources = {source: sources[source] for source in _TEXTS if source in sources}
    environment = _environment(Claims(claims, config["run"]))
    environment.globals.update(
        config=config,
        provenance=provenance,
        config_text=yaml.safe_dump(config, default_flow_style=None, allow_unicode=True),
        printed_numbers=sum(len(printed_values(name)) for name in STUDIES),
        sources=sources,
        lead=_lead(config, results),
        datasets=[
            {
                "name": dataset["name"],
                "file": Path(dataset.get("path", "")).name,
                **folder(f"datasets/{dataset['name']}"),
                **_answers(folder(f"datasets/{dataset['name']}")),
            }
            for dataset in config["datasets"]
        ],
        experiments=[
            experiment_section(
                Design(entry, config["precision"]), folder(f"experiments/{entry['name']}")
            )
            for entry in config["experiments"]
        ],
        plans=[{"name": own["name"], **folder(f"plans/{own['name']}")} for own in config["plans"]],
    )
    return _written(environment)


def _written(environment: Environment) -> dict[str, str]:
    """The texts come first, since the other pages link to the anchors that they claim."""

    def rendered(template: str, **values: Any) -> str:
        return environment.get_template(f"report/templates/{template}.html").render(**values)

    shown: dict[str, Any] = environment.globals
    main_title = shown["config"]["report"].get("title", _TITLE)
    titles = {"index": main_title}
    bodies = {}
    for source in shown["sources"]:
        name = _TEXTS[source]["id"]
        titles[name] = _TEXTS[source]["name"]
        bodies[name] = rendered("text", source=source)
    if shown["sources"]:
        titles["ledger"] = "Every printed number"
        bodies["ledger"] = rendered("claims")
    bodies["index"] = rendered("index", title=main_title)

    whole = {}
    for name, body in bodies.items():
        scripts = ["reading.js"]
        if name == "index" and shown["sources"]:
            scripts.append("calculator.js")
        script = "".join((_PACKAGE / "report/templates" / n).read_text("utf-8") for n in scripts)
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        whole[name] = rendered(
            "page", title=titles[name], body=body, script=script, script_hash=digest
        )
    return linked_across(whole)


def _answers(stored: dict[str, Any]) -> dict[str, Any]:
    """A data set has one of the two."""
    if "validation" in stored:
        return {"assessment": None, "validation": validation_from_dict(stored["validation"])}
    return {"assessment": from_dict(stored["assessment"]), "validation": None}


def _lead(config: dict[str, Any], results: dict[str, Any]) -> dict[str, Any] | None:
    """The first screen's figure: of the user's own work if there is any, and else of a study."""
    own = [
        (f"{kind}/{name}/{figure}", f"{prefix}-{name}", text.format(name))
        for kind, prefix, figure, text in [
            ("datasets", "data", "answers", "How well the classifiers do on {}."),
            ("datasets", "data", "risks", "How well the risks hold in {}."),
            ("plans", "plan", "curves", "What each sample size buys in the plan {}."),
        ]
        for name in (entry["name"] for entry in config[kind])
        if f"{kind}/{name}/{figure}" in results
    ]
    for entry in config["experiments"]:
        name = entry["name"]
        key = f"experiments/{name}/{next(iter(figures_of(Design(entry))))}"
        own.append((key, f"experiment-{name}", f"The first figure of the experiment {name}."))
    studies = sorted(map(STUDIES.__getitem__, config["run"]), key=lambda s: s.name != "scissors")
    theirs = [
        (f"{study.name}/{step.name}", study.name, study.question)
        for study in studies
        for step in study.steps
        if step.stage == "figures"
    ]
    if not own and not theirs:
        return None
    key, target, caption = (own or theirs)[0]
    return {"picture": Picture(results[key], key, ""), "target": target, "caption": caption}


def _environment(ledger: Claims) -> Environment:
    environment = templates()
    environment.filters.update(
        like=estimates.like,
        measured=estimates.measured,
        percent=estimates.percent,
        item_name=item_name,
        quantity=quantity,
        settings=settings,
        with_equations_linked=with_equations_linked,
        signed=estimates.signed,
        whole=estimates.whole,
        plain=estimates.plain,
        rows=lambda table: table.to_dict("records"),
        groups=lambda table, *keys: list(table.groupby(list(keys), sort=False)),
        joined=joined,
        from_json=json.loads,
        base64=lambda data: base64.b64encode(data).decode(),
    )
    environment.globals.update(
        claim=ledger.find, ledger=ledger, rule_names=RULE_NAMES, nan=math.nan
    )
    environment.globals.update(words=wording, assessment_html=as_section)
    environment.globals.update(risk_words=risk_wording, validation_html=risk_display.as_section)
    environment.globals.update(plan_words=plan_wording, plan_html=plan_display.as_section)
    environment.globals.update(equations=EQUATIONS, math=notation.math, formula=notation.formula)
    environment.globals.update(symbols=notation.SYMBOLS, texts=_TEXTS, anchors=Anchors())
    return environment
