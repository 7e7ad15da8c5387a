"""Liu and Hwa's experiments on SemEval-2013's ten idioms: Tables 1 to 5, and a plot.

python benchmarks/idiom_fusion/run.py                  all ten
python benchmarks/idiom_fusion/run.py "break a leg"    one

Each idiom's results are kept in a file of its own, and only what that lacks is computed. It needs
the baselines, plots and torch extras; --skip roberta does without torch.
"""

import argparse
import json
from pathlib import Path

import paper
import resources
import systems
from joblib import Parallel, delayed
from tqdm import tqdm

from figcorpus import InputError
from figcorpus.atomic import replacing_file

MEASURES = "measures"


def complete(idiom: str, seed: int, lacking: list[str]) -> tuple[str, int, dict]:
    folded = [name for name in lacking if name not in (MEASURES, *systems.UNSUPERVISED)]
    results = systems.cross_validate(idiom, seed, folded)
    for name in lacking:
        if name in systems.UNSUPERVISED:
            results[name] = systems.unsupervised(idiom, name)
        elif name == MEASURES:
            results[name] = systems.measures(idiom, seed)
    return idiom, seed, results


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("idioms", nargs="*", metavar="IDIOM", help="by default all ten")
    parser.add_argument("--seeds", type=int, default=3, help="how many; by default 3")
    parser.add_argument("--jobs", type=int, default=-1, help="by default one for each core")
    parser.add_argument("--skip", action="append", default=[], help="systems with this word")
    parser.add_argument("--only", default="", help="systems with this word")
    parser.add_argument("--again", action="store_true", help="compute even what is stored")
    parser.add_argument("--results", type=Path, default=Path(__file__).with_name("results"))
    arguments = parser.parse_args()
    if unknown := set(arguments.idioms) - set(paper.IDIOMS):
        parser.error(f"there is no idiom {unknown.pop()!r}. Choose from: {', '.join(paper.IDIOMS)}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    arguments.results.mkdir(parents=True, exist_ok=True)
    idioms = arguments.idioms or paper.IDIOMS
    paths = {idiom: arguments.results / f"{idiom.replace(' ', '-')}.json" for idiom in idioms}
    stored = {i: json.loads(p.read_text()) if p.exists() else {} for i, p in paths.items()}
    names = [n for n in (*systems.SYSTEMS, MEASURES) if not any(s in n for s in arguments.skip)]
    names = [name for name in names if arguments.only in name]
    jobs = []
    for seed in range(arguments.seeds):
        wanted = [name for name in names if seed == 0 or name not in systems.UNSUPERVISED]
        for idiom in idioms:
            has = {n for n, runs in stored[idiom].items() if str(seed) in runs}
            if lacking := [name for name in wanted if arguments.again or name not in has]:
                jobs.append(delayed(complete)(idiom, seed, lacking))
    if jobs and not all(name.endswith(("small", "roberta-base")) for name in names):
        resources.wikipedia_doc2vec()  # Once, before the workers want it.
    finished = Parallel(arguments.jobs, return_as="generator_unordered")(jobs)
    for idiom, seed, results in tqdm(finished, total=len(jobs), unit=" runs", disable=not jobs):
        stored[idiom]["truth"] = {"labels": "".join(map(str, systems.rows_of(idiom)[1] * 1))}
        for name, result in results.items():
            stored[idiom].setdefault(name, {})[str(seed)] = result
        with replacing_file(paths[idiom]) as file:
            lines = [f"{json.dumps(k)}: {json.dumps(v)}" for k, v in sorted(stored[idiom].items())]
            file.write("{\n" + ",\n".join(lines) + "\n}\n")
    report(stored, arguments.results)


def report(stored: dict[str, dict], folder: Path) -> None:
    """Print the tables, and write them and the plot where all ten idioms were asked for."""
    from plot import plot_idioms
    from scores import Scores
    from tables import write_tables

    scores = Scores(stored)
    text = write_tables(scores)
    print(text)
    if len(stored) == len(paper.IDIOMS):
        with replacing_file(folder / "tables.md") as file:
            file.write(text)
        plot_idioms(scores, folder / "idioms.png")


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        raise SystemExit(f"Error: {error}") from None
