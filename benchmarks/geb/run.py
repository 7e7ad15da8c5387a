"""The GEB paper's tables and figures. A stopped command goes on where it was when run again.

python benchmarks/geb/run.py all
python benchmarks/geb/run.py table2 --plan full --glove glove.840B.300d.zip --elmo O.json W.hdf5
"""

import argparse
import sys
from pathlib import Path

import ablations
import comparison
import probes
import recipes
import statistics_tables
import sweep
from setting import PLANS, Setting

from figcorpus import InputError
from seq_metaphor.devices import torch_device

JOBS = {
    "table1": statistics_tables.table_1,
    "table2": comparison.table_2,
    "table3": ablations.table_3,
    "table4": statistics_tables.table_4,
    "table5": ablations.table_5,
    "figure2": sweep.figure_2,
    "figure3": probes.figure_3,
    "figure4": probes.figure_4,
    "figure5": sweep.figure_5,
    "figure6": probes.figure_6,
    "speed": recipes.speed,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("jobs", nargs="+", choices=["all", *JOBS, "profile"])
    parser.add_argument("--plan", choices=PLANS, default="short", help="how long each run trains")
    parser.add_argument(
        "--glove", type=Path, help="instead of the stand-in: nonliteral data get glove"
    )
    parser.add_argument(
        "--elmo", type=Path, nargs=2, metavar=("OPTIONS", "WEIGHTS"), help="likewise: data get elmo"
    )
    parser.add_argument("--bert", default="google-bert/bert-large-cased")
    parser.add_argument("--layer", type=int, default=17)
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    parser.add_argument(
        "--results",
        type=Path,
        default=Path(__file__).parent / "results",
        help="the folder for runs.jsonl, the pages and the plots; a new one measures all again",
    )
    parser.add_argument(
        "--only", nargs="+", default=(), choices=["vua", "mohx", "trofi"], help="parts of table2"
    )
    parser.add_argument("--no-train", action="store_true", help="report the runs that are stored")
    given = parser.parse_args()
    setting = Setting(
        glove=given.glove,
        elmo=given.elmo and tuple(given.elmo),
        bert=given.bert,
        layer=given.layer,
        plan=PLANS[given.plan],
        device=given.device,
        folder=given.results,
        train=not given.no_train,
        only=tuple(given.only),
    )
    setting.folder.mkdir(parents=True, exist_ok=True)
    try:
        torch_device(setting.device)
        for job in JOBS if "all" in given.jobs else given.jobs:
            JOBS.get(job, recipes.profile)(setting)
    except InputError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
