"""Time and peak memory of ten-fold late fusion on all ten idioms, with one seed and two workers.

python benchmarks/idiom_fusion/speed.py   (on an otherwise idle machine)
"""

import os
import sys
import time

from joblib import Parallel, delayed
from paper import IDIOMS

from figcorpus.datasets import load_semeval


def cross_validate(idiom: str) -> tuple[float, int, int]:
    """Return F_fig, and the worker's id and peak memory in KiB."""
    from sklearn.metrics import f1_score
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    from idiom_fusion import LateFusion

    passages = [row for row in load_semeval(task="lexsample") if row.idiom == idiom]
    labels = [row.figurative for row in passages]
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    predicted = cross_val_predict(LateFusion(random_state=0), passages, labels, cv=folds)
    return f1_score(labels, predicted), os.getpid(), peak_memory()


def peak_memory() -> int:
    if sys.platform == "win32":  # It has no module `resource`.
        import psutil

        return psutil.Process().memory_info().peak_wset // 1024
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (
        1024 if sys.platform == "darwin" else 1
    )


if __name__ == "__main__":
    start = time.perf_counter()  # Before the workers start, so their imports count too.
    results = Parallel(2)(delayed(cross_validate)(idiom) for idiom in IDIOMS)
    peaks = {worker: peak for _, worker, peak in sorted(results, key=lambda result: result[2])}
    print(f"F_fig {sum(score for score, _, _ in results) / len(results):.3f}")
    print(f"{time.perf_counter() - start:.0f} s")
    print(f"{(sum(peaks.values()) + peak_memory()) / 1024:.0f} MiB: the three processes' peaks")
