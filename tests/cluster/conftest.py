import pytest

pytest.importorskip("ray")


@pytest.fixture
def in_process(monkeypatch):
    """Runs a job's own steps here, in place of Ray's scheduling. Lists the shards it computes."""
    computed = []

    def run(job, groups, workers, address):
        for group in reversed(list(enumerate(groups))):
            for shard in job.read(*group):
                computed.extend([shard.name] if shard.documents else [])
                done = job.make(shard)
                yield from (done, done)  # As a retried task's result may.

    monkeypatch.setattr("querist.cluster.running.run_on_ray", run)
    return computed
