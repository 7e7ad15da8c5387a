"""Starting a Ray on this machine that contacts no other address, or joining the user's cluster."""

import logging
import os
import secrets
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from figcorpus import InputError
from nonliteral.corpus.processes import core_count

LOCAL = "local"
_CONNECT_SECONDS = 10
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_DRIVER_DEFAULTS = {
    # For its statistics, Ray Data would poll whatever listens on Prometheus's port.
    "RAY_USAGE_STATS_ENABLED": "0",
    # Ray prints a false alarm about restarts for every pool of actors that Ray Data makes.
    "RAY_BACKEND_LOG_LEVEL": "fatal",
}
# Otherwise Ray learns its own address by opening a socket to a public name server. Despite its
# name, this works on Linux too. Ray reads it as it is imported.
_ON_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


def node_options(cores: int) -> dict[str, object]:
    """Return the options of a node on this machine."""
    return {
        "num_cpus": cores,
        "include_dashboard": False,
        # With the dashboard and statistics both off, Ray still starts the dashboard's process,
        # which asks the clouds' metadata addresses where it is. No option stops that, but Ray goes
        # on without the process if its port cannot be opened. As that is not documented,
        # pyproject.toml bounds Ray's version.
        "dashboard_port": -1,
        # Tasks are few and small, and Ray's default is a third of the memory.
        "object_store_memory": max(256, 64 * cores) << 20,
        # If it saw a TPU, or what looks like one, Ray would ask Google's metadata address about it.
        "resources": {"TPU": 0},
    }


def keep_to_this_machine() -> None:
    """Set the variables for a local Ray. Call this before Ray is imported."""
    os.environ.update(_ON_LOOPBACK, RAY_USAGE_STATS_ENABLED="0")
    # Ray would otherwise make a lasting token in the user's home folder.
    os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex(32))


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
            keep_to_this_machine()
            _init(LOCAL, **node_options(core_count()))
        else:
            if address.rpartition(":")[0] in _LOOPBACK:
                os.environ.update(_ON_LOOPBACK)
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

    ray.init(address, logging_level=logging.CRITICAL, log_to_driver=False, **options)
