"""Draw one of an experiment's figures."""

from smalln.experiments.design import Design
from smalln.experiments.figures import FigureDesign
from smalln.experiments.plot import Drawing
from smalln.pipeline.figures import drawn
from smalln.pipeline.job import this_job

with this_job() as job:
    design = Design(job.settings["entry"])
    layout = FigureDesign(**job.settings["layout"])
    table = job.read("table").assign(level=design["level"])
    drawing = Drawing(table, design, layout)
    job.write(**drawn(lambda **_: drawing.figure(), {layout.table: table}))
