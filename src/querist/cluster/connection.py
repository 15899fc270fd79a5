"""Joining a Ray cluster, or starting one that uses nothing but the loopback interface."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from querist.errors import QueristError, needs_extra

_UNREPORTED = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_DATA_USAGE_DISABLED": "1"}
# Despite its name, this switch works on every system. With it a node's address is 127.0.0.1,
# and servers listen there alone. Without it Ray finds the address by aiming a socket at a
# public DNS server, even when it is given 127.0.0.1, and listens on every interface.
_ONE_MACHINE = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
# Only text waiting for a worker is stored; Ray's default is 30% of the machine's memory.
_STORE_BYTES = 512 * 2**20


@contextmanager
def connected(address: str | None, cpus: int | None) -> Iterator[None]:
    """The cluster that this process has joined, or the one at `address`, or a new local one."""
    with needs_extra("ray"):
        import ray.data

    if ray.is_initialized():
        yield
    else:
        with local_cluster(cpus) if address is None else _session(address=address):
            yield


@contextmanager
def local_cluster(cpus: int | None = None) -> Iterator[None]:
    """A cluster on this machine for the length of the block, which contacts no other host.

    Ray has no public switch for some of this. If a version lacks the private names used here,
    the cluster is not started.
    """
    from unittest.mock import patch

    with needs_extra("ray"):
        import ray

    if ray.is_initialized():
        raise QueristError("This process has already joined a Ray cluster.")
    with ExitStack() as stack:
        try:
            for name, value in {
                # This process has read the switch already; the others read the environment.
                "ray_constants.ENABLE_RAY_CLUSTER": False,
                # Under `uv run`, each worker would install the project anew from an index.
                "ray_constants.RAY_ENABLE_UV_RUN_RUNTIME_ENV": False,
                # The dashboard's process asks three clouds' metadata servers where it is, even
                # with the dashboard and usage reports turned off. Ray runs without it.
                "node.Node.start_api_server": lambda *_, **__: None,
            }.items():
                stack.enter_context(patch(f"ray._private.{name}", value))
        except (AttributeError, ImportError) as error:
            raise QueristError(
                f"Ray {ray.__version__} cannot be kept to this machine ({error}). "
                "Start a cluster yourself with `ray start --head`, and give the address auto."
            ) from error
        stack.enter_context(patch.dict(os.environ, _ONE_MACHINE))
        with _session(
            address="local",
            num_cpus=cpus,
            resources={"TPU": 0},  # Ray would ask a metadata server about any that it found.
            include_dashboard=False,
            object_store_memory=_STORE_BYTES,
            _system_config={"enable_metrics_collection": False},
        ):
            yield


@contextmanager
def _session(**options: Any) -> Iterator[None]:
    from unittest.mock import patch

    import ray.data

    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, _UNREPORTED))
        log = logging.getLogger("ray.data")
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.ERROR)
        stack.callback(ray.shutdown)
        try:
            ray.init(logging_level=logging.ERROR, log_to_driver=False, **options)
        except Exception as error:  # A start that times out raises nothing more specific.
            what = f"join a Ray cluster at {options['address']}"
            if options["address"] == "local":
                what = "start Ray, which allows its parts only seconds; is the machine busy?"
            raise QueristError(f"Cannot {what} ({error})") from error
        yield
