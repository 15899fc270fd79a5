"""A job as a Ray Data pipeline: tasks that read, feeding a pool of workers."""

import json
import warnings
from collections.abc import Generator, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from querist.cluster.connection import connected
from querist.cluster.job import Job, Shard
from querist.cluster.plan import InputFile
from querist.errors import QueristError, UsageError

if TYPE_CHECKING:
    from ray.data import Dataset

Batch = dict[str, Any]

# Ray Data would try for ever, even a file that crashes every process that opens it.
_RETRIES = 5
_WORKERS_A_READER = 8


def run_on_ray(
    job: Job, groups: Sequence[Sequence[InputFile]], workers: int | None, address: str | None
) -> Generator[Shard, None, None]:
    """Every shard as it is finished, in no set order. A killed worker's shard is done again."""
    threads = job.settings.hardware.threads
    with connected(address, workers and workers * threads):
        import ray
        from ray.exceptions import RayError

        needs = {"CPU": threads} | ({"GPU": 1} if job.settings.device == "cuda" else {})
        has = ray.cluster_resources()
        room = min(int(has.get(name, 0) // amount) for name, amount in needs.items())
        # A cluster that scales itself grows to hold the workers that are asked for by number.
        if not room and not (workers and address):
            wanted = " and ".join(f"{amount} {name}" for name, amount in needs.items())
            raise UsageError(f"the cluster has no room for a worker, which needs {wanted}")
        with warnings.catch_warnings():
            # Retries can be limited only through arguments that Ray has deprecated.
            warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")
            done = _pipeline(job, groups, workers or room, needs)
        try:
            for batch in done.iter_batches(batch_size=None, prefetch_batches=0):
                yield from _shards(batch)
        except RayError as error:
            raise QueristError(f"Ray gave up; finished shards are kept. {error}") from error


def _pipeline(
    job: Job, groups: Sequence[Sequence[InputFile]], workers: int, needs: dict[str, int]
) -> "Dataset":
    import ray.data

    def read(batch: Any) -> Iterator[Batch]:
        for number, files in map(json.loads, batch["group"]):
            for shard in job.read(number, map(InputFile._make, files)):
                yield {"shard": [shard.to_json()]}

    rows = [{"group": json.dumps(each)} for each in enumerate(groups)]
    dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
    dataset.context.target_max_block_size = 1  # A block for each shard, and so a task.
    dataset.context.enable_progress_bars = False
    shards = dataset.map_batches(
        read,
        batch_size=None,
        compute=ray.data.TaskPoolStrategy(size=1 + workers // _WORKERS_A_READER),
        num_cpus=0,  # The workers may then hold every core without starving their readers.
        max_retries=_RETRIES,
    )
    return shards.map_batches(
        Worker,
        fn_constructor_kwargs={"job": job},
        batch_size=None,
        compute=ray.data.ActorPoolStrategy(size=workers, max_tasks_in_flight_per_actor=1),
        num_cpus=needs["CPU"],
        num_gpus=needs.get("GPU", 0),
        max_task_retries=_RETRIES,
    )


class Worker:
    def __init__(self, job: Job) -> None:
        self._job = job

    def __call__(self, batch: Batch) -> Batch:
        return {"shard": [self._job.make(shard).to_json() for shard in _shards(batch)]}


def _shards(batch: Any) -> Iterator[Shard]:
    return map(Shard.from_json, batch.get("shard", ()))
