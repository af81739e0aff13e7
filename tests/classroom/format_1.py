"""The week that release 0.1.0 graded into format_1/, whose files are kept as it wrote them.

Only the folder's own path in them was changed, and its results/, feedback/ and report left out.
"""

import json
from pathlib import Path

from intake.downloads import Upload, canvas

FOLDER = Path(__file__).with_name("format_1")
EXPORT = (
    "Student,ID,Section,HW 3 (70),HW 4 (71)\nPoints Possible,,,10,25\n"
    '"One, A",11,S,9,\n"Two, B",12,S,8,\n"Three, C",13,S,7,\n"Four, D",14,S,6,\n"Five, E",15,S,5,\n'
)


def notebook(choice, written):
    code = f"why_scale = {choice!r}\nproject = None\nplot_scree = None"
    start = "**Written answer `what_the_map_hides`:** write it in the cell below."
    sources = [
        ("code", code),
        ("markdown", f"{start}\n\n{written}\n\n*End of the written answer.*"),
    ]
    cells = [{"cell_type": kind, "source": source, "metadata": {}} for kind, source in sources]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()


def download(path):
    uploads = [
        Upload("A One", "11", notebook("AD", "First."), late=True),
        Upload("B Two", "12", notebook("B", "Second.")),
        Upload("C Three", "13", b'{"cells": ['),
        Upload("E Five", "15", notebook("B", "Fifth, by mistake.")),
    ]
    return canvas(path, uploads)


EMAILED = notebook("AD", "Fifth, by email.")
