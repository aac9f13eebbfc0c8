"""A result as Jupyter shows it."""

import base64
import html
from contextlib import suppress

from prosolve.errors import ProsolveError
from prosolve.lp.plotting import picture
from prosolve.lp.result import Result


def as_html(result: Result) -> str:
    """The report, and the plot where there is one and Matplotlib is installed."""
    image = ""
    with suppress(ProsolveError):
        svg = base64.b64encode(picture(result, "svg")).decode()
        image = f'<img alt="Plot of the result" src="data:image/svg+xml;base64,{svg}">'
    return f"<pre>{html.escape(str(result))}</pre>{image}"
