"""Starting a Ray on this machine that talks to nobody, or joining the user's cluster."""

import logging
import os
import secrets
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from figcorpus import InputError
from nonliteral.corpus.processes import core_count

__all__: list[str] = []

LOCAL = "local"
_CONNECT_SECONDS = 10
_LOCAL_VARIABLES = {
    # Despite its name this holds on Linux too. Ray then listens on loopback, and does not learn
    # its own address by opening a socket to a public name server.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
}
_DRIVER_DEFAULTS = {
    # For its statistics, Ray Data would poll whatever listens on Prometheus's port.
    "RAY_USAGE_STATS_ENABLED": "0",
    # Ray prints a false alarm about restarts for every pool of actors that Ray Data makes.
    "RAY_BACKEND_LOG_LEVEL": "fatal",
}
# On a machine with a TPU, or what looks like one, Ray would ask Google's metadata address about it.
_NO_TPU = {"TPU": 0}


@contextmanager
def on_loopback() -> Iterator[None]:
    """Keep the Ray nodes that start in this block to this machine."""
    os.environ.update(_LOCAL_VARIABLES)
    # Ray would otherwise make a lasting token in the user's home folder.
    os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex(32))
    from ray._private import node, ray_constants

    ray_constants.ENABLE_RAY_CLUSTER = False  # In case Ray was imported after all.
    # With the dashboard and statistics both off, Ray still starts the dashboard's process, which
    # asks the clouds' metadata addresses where it is. No option stops that, and nothing needs it.
    with patch.object(node.Node, "start_api_server"):
        yield


def check_address(address: str) -> None:
    """Refuse an address at which no cluster answers. Ray itself would try for many minutes."""
    if address in (LOCAL, "auto"):
        return
    host, _, port = address.rpartition(":")
    if not host or "/" in host or not port.isdecimal() or int(port) > 65535:
        raise InputError(
            f'"{address}" is not the address of a Ray cluster. Give --ray HOST:PORT or auto, on '
            "one of its machines. For a local Ray, put --ray after the inputs."
        )
    try:
        socket.create_connection((host.strip("[]"), int(port)), _CONNECT_SECONDS).close()
    except OSError as error:
        raise InputError(
            f"No Ray cluster answers at {address}: {error.strerror or error}. "
            "Check the address with `ray status`."
        ) from error


@contextmanager
def connected(address: str) -> Iterator[None]:
    """Be a Ray driver for the length of the block."""
    on_terminate = signal.getsignal(signal.SIGTERM)
    try:
        _connect(address)
        signal.signal(signal.SIGTERM, on_terminate)  # Ray's own would change the exit status.
        yield
    finally:
        import ray

        ray.shutdown()


def _connect(address: str) -> None:
    for name, value in _DRIVER_DEFAULTS.items():
        os.environ.setdefault(name, value)
    try:
        if address == LOCAL:
            with on_loopback():
                # Tasks are few and small, and Ray's default is a third of the memory.
                memory = max(256, 64 * core_count()) << 20
                _init(LOCAL, include_dashboard=False, object_store_memory=memory, resources=_NO_TPU)
        else:
            _init(address)
    except Exception as error:  # Ray's errors at this point have no common base.
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
        raise InputError(
            f"Ray cannot be started: {reason}. Try again, or use --jobs."
            if address == LOCAL
            else f"Ray cannot be joined at {address}: {reason}. Check it with `ray status`."
        ) from error


def _init(address: str, **options: object) -> None:
    import ray

    ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **options)
