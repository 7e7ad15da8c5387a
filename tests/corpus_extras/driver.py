"""The real command, but each Ray worker notes its steps in ./steps, and tags only when allowed."""

import os
import time
import uuid
from pathlib import Path

from nonliteral.cli import main
from nonliteral.corpus import ray_start

STEPS = Path("steps").resolve()
start_ray = ray_start._init


def start_watched_ray(address, **options):
    import ray
    from ray._common.usage.usage_lib import usage_stats_enabled
    from ray._private import ray_constants

    from nonliteral.corpus import ray_actors

    # Were one of these to fail, Ray would contact other machines. So it is not started.
    assert not ray_constants.ENABLE_RAY_CLUSTER, "Ray would ask a name server for its address"
    assert os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] == "0", "So would its other processes"
    assert not usage_stats_enabled(), "Ray would report statistics"
    if address == "local":
        assert options["dashboard_port"] == -1, "Ray would ask metadata addresses"
        assert options["resources"] == {"TPU": 0}, "Ray might ask a metadata address"

    def note(kind):
        here = ray.get_runtime_context().get_node_id()
        (STEPS / f"{kind}-{here}-{os.getpid()}-{uuid.uuid4().hex}").touch()

    class WatchedActor(ray_actors.TaggingActor):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            tagger = self._tagger
            note("load")

            def tag(task):
                note("begin")
                while len(list(STEPS.glob("allow-*"))) <= len(list(STEPS.glob("end-*"))):
                    time.sleep(0.1)
                result = tagger(task)
                note("end")
                return result

            self._tagger = tag

    ray_actors.TaggingActor = WatchedActor
    start_ray(address, **options)


if __name__ == "__main__":
    ray_start._init = start_watched_ray
    main()
