"""Every check, each in an environment of its own. `nox` runs them all, and `nox -l` lists them."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import nox

ROOT = Path(__file__).parent.resolve()
# The version that the project is tested with. The package itself accepts others.
TORCH = "torch==2.13.0"
METHODS = ("./packages/idiom_fusion", "./packages/seq_metaphor")
NEWEST_PYTHON = "3.14"
ON_NEWEST_PYTHON = """
    figcorpus/test_document_readers figcorpus/test_files figcorpus/test_limits
    idiom_fusion/test_without_gensim nonliteral/test_analyzer nonliteral/test_corpus_resuming
    nonliteral/test_released_exports nonliteral/test_tag_command nonliteral/test_tag_files
""".split()
# Tests start many processes, which should keep their bytecode, and share cores with other sessions.
TEST_ENV = {"PYTHONDONTWRITEBYTECODE": None, "OMP_NUM_THREADS": "1"}

nox.needs_version = ">=2026.10.20"
# uv links packages from one cache, so that an environment takes seconds.
nox.options.default_venv_backend = "uv|venv"
nox.options.allow_parallel = True  # The longest sessions come first, so that all end together.
nox.options.error_on_missing_interpreters = bool(os.environ.get("NONLITERAL_NO_SKIPS"))


def install(session: nox.Session, *packages: str) -> None:
    # Compiling everything to bytecode takes longer than the tests that use it.
    session.install("--no-compile", *packages)


def install_torch(session: nox.Session) -> None:
    """Use pip, whose settings may name a CPU build where uv would fetch gigabytes."""
    install(session, "pip")
    session.run("python", "-m", "pip", "install", "--no-compile", TORCH, silent=True)


def test(session: nox.Session, folder: str, *packages: str) -> None:
    install(session, *packages, "pytest")
    session.run("pytest", f"tests/{folder}", *session.posargs, env=TEST_ENV)


@nox.session
def nonliteral(session: nox.Session) -> None:
    """Test the application as it installs by default, without torch."""
    application = "./packages/nonliteral[parquet,spacy]"
    test(session, "nonliteral", "./shared", *METHODS, application, "conllu", "hypothesis")


@nox.session
def end_to_end(session: nox.Session) -> None:
    """Train, tag and evaluate with the one distribution that users install; check types."""
    install_torch(session)
    test(session, "end_to_end", ".[torch]")
    # mypy needs the same packages, which take longer to install than it takes to run.
    install(session, "--editable", ".[torch]", "mypy~=2.5.0", "types-regex", "types-tqdm")
    install(session, "types-defusedxml", "types-openpyxl", "types-requests")
    session.run("mypy")


@nox.session
def seq_metaphor(session: nox.Session) -> None:
    """Test seq_metaphor, installed with figcorpus alone."""
    install_torch(session)
    test(session, "seq_metaphor", "./shared", "./packages/seq_metaphor[torch]", "gensim")


@nox.session
def packaging(session: nox.Session) -> None:
    """Install the wheel, then the git URL, outside the checkout, and tag a file with each."""
    install(session, "build")
    with tempfile.TemporaryDirectory() as name:
        outside = Path(name)
        session.run("python", "-m", "build", "--outdir", name, silent=True)
        [wheel] = outside.glob("*.whl")
        session.run("python", "-m", "venv", str(outside / "user"))
        tag_with(session, str(wheel), outside / "user")
        if (ROOT / ".git").exists() and shutil.which("git"):
            tag_with(session, f"git+{ROOT.as_uri()}", outside / "user")
        elif os.environ.get("NONLITERAL_NO_SKIPS"):
            session.error("The git URL cannot be tested: this is not a git checkout.")
        else:
            session.warn("The git URL is not tested: this is not a git checkout.")


@nox.session
def corpus_extras(session: nox.Session) -> None:
    """Test corpus runs on Ray, with two nodes on loopback, and into Parquet."""
    install(session, "./shared", *METHODS, "./packages/nonliteral[ray,parquet]")
    # A Ray node gives up if its agents take 15 s to start, as they may while they are compiled.
    agents = "ray.dashboard.agent, ray._private.runtime_env.agent.runtime_env_agent"
    session.run("python", "-c", f"import ray.data, {agents}", env=TEST_ENV)
    test(session, "corpus_extras")


@nox.session(python=NEWEST_PYTHON)
def newest_python(session: nox.Session) -> None:
    """Install without a compiler on a Python that has no gensim, and test the main job."""
    wheels_only = ("--only-binary", ":all:", "--no-binary", "nonliteral")
    install(session, *wheels_only, ".", "conllu", "hypothesis", "pytest")
    tests = [f"tests/{name}.py" for name in ON_NEWEST_PYTHON]
    session.run("pytest", *tests, *session.posargs, env=TEST_ENV)


@nox.session
def recipes(session: nox.Session) -> None:
    """Run the manual's recipes for pandas and Hugging Face datasets."""
    test(session, "recipes", "./shared", *METHODS, "./packages/nonliteral", "datasets", "pandas")


@nox.session
def report(session: nox.Session) -> None:
    """Test the report in the Chromium that is on the PATH."""
    test(session, "report", "./shared", *METHODS, "./packages/nonliteral", "playwright")


@nox.session
def idiom_fusion(session: nox.Session) -> None:
    """Test idiom_fusion, installed with figcorpus alone."""
    test(session, "idiom_fusion", "./shared", "./packages/idiom_fusion[baselines]")


@nox.session
def figcorpus(session: nox.Session) -> None:
    """Test the corpus layer alone."""
    test(session, "figcorpus", "./shared", "hypothesis")


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, and the direction of imports."""
    install(session, "ruff~=0.17.8", "import-linter>=2.18")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    sources = [ROOT / "shared/src", *ROOT.glob("packages/*/src")]
    session.run("lint-imports", env={"PYTHONPATH": os.pathsep.join(map(str, sources))})


def tag_with(session: nox.Session, requirement: str, folder: Path) -> None:
    """Install, tag and uninstall. The dependencies stay, for the next requirement."""
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    (folder / "joke.txt").write_text("Her joke broke the ice.", encoding="utf-8")
    with session.chdir(folder):
        pip = (str(programs / "python"), "-m", "pip")
        session.run(*pip, "install", "--no-compile", requirement, external=True, silent=True)
        command = (str(programs / "nonliteral"), "tag", "joke.txt", "-o", "joke.jsonl")
        session.run(*command, external=True)
        session.run(*pip, "uninstall", "--yes", "nonliteral", external=True, silent=True)
    record = json.loads((folder / "joke.jsonl").read_text(encoding="utf-8"))
    if [use["idiom"] for use in record["idioms"]] != ["break the ice"]:
        session.error(f"{requirement} tagged wrongly: {record}")
    if list(folder.glob("**/site-packages/torch")):
        session.error(f"{requirement} installed torch.")
