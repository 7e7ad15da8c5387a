"""The page around the data: its markup, styles and scripts, joined with no build step."""

import base64
import hashlib
import json
from collections.abc import Mapping
from importlib.resources import files

_STYLES = "theme layout passage exhibits print".split()
# They share one scope. Each may use at once what comes before it, and the rest once it is called.
_SCRIPTS = """
    dom statistics corpus labels editing storage downloads tally figures exhibit passage
    columns accuracy views/text views/density views/frequencies views/concordance views/review
    views/methods controls app
""".split()
_SUMMARY_SCRIPTS = """
    dom statistics corpus_counts downloads tally figures exhibit columns accuracy summary
""".split()


def opening() -> str:
    """Return all that comes before the first sentence."""
    top = _top("body.html", _script(_SCRIPTS))
    return f'{top}<script type="application/json" id="sentences">['


def closing(about: Mapping[str, object]) -> str:
    """Return all that comes after the last sentence."""
    return f"]</script>\n{_foot(about, _script(_SCRIPTS))}"


def summary(about: Mapping[str, object]) -> str:
    """Return the whole page of a corpus folder, which has counts in place of sentences."""
    script = _script(_SUMMARY_SCRIPTS)
    return _top("summary.html", script) + _foot(about, script)


def _top(body: str, script: str) -> str:
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # Whatever the text holds, the browser runs no other script and makes no request.
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    style = "".join(_read(f"styles/{name}.css") for name in _STYLES)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>nonliteral</title>
<style>{style}</style>
</head>
<body>
{_read(body)}
"""


def _foot(about: Mapping[str, object], script: str) -> str:
    return f"""<script type="application/json" id="about">{embedded(about)}</script>
<script type="module">{script}</script>
</body>
</html>
"""


def embedded(value: object) -> str:
    """Return JSON that cannot end the element that holds it, and is ASCII, for terminals' sake."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _script(names: list[str]) -> str:
    return "\n".join(_read(f"scripts/{name}.js") for name in names)


def _read(name: str) -> str:
    return files("nonliteral.report").joinpath(name).read_text(encoding="utf-8")
