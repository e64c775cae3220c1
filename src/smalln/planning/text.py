"""A plan for the terminal."""

from smalln.display.sentences import listing, wrapped
from smalln.display.tables import table_text
from smalln.planning import wording
from smalln.planning.methods import methods


def as_text(plan: wording.Record, details: bool = False) -> str:
    blocks = [f"{question}\n{wrapped(answer, '  ')}" for question, answer in wording.answers(plan)]
    if plan["warnings"]:
        blocks.append(listing("Warnings", plan["warnings"]))
    blocks += map(table_text, wording.tables(plan) if details else [wording.criteria_table(plan)])
    if details:
        blocks.append(f"Methods\n{methods_text(plan, '  ')}")
    return "\n\n".join(blocks)


def methods_text(plan: wording.Record, indent: str = "") -> str:
    paragraph, references = methods(plan)
    return wrapped(paragraph, indent) + (
        f"\n\n{listing('References', references)}" if references else ""
    )
