"""On a real local cluster."""

import ipaddress
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import psutil

import querist
from querist.cluster import generate_shards


def kill_a_writer(output, ended):
    """Once a shard is finished, kill a worker of ours that has another half written.

    Returns the command line and sockets of each of our processes at that moment.
    """
    while not ended.wait(0.02):
        if not any(output.glob(".shards/*.json")):
            continue
        ours = psutil.Process().children(recursive=True)
        for process in ours:
            with suppress(psutil.NoSuchProcess):
                if "MapWorker" in " ".join(process.cmdline()) and any(
                    file.path.startswith(str(output)) and file.path.endswith(".jsonl")
                    for file in process.open_files()
                ):
                    process.kill()
                    return list(describe([psutil.Process(), *ours]))
    return []


def describe(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            yield " ".join(process.cmdline()), process.net_connections()


def is_loopback(text):
    return ipaddress.ip_address(text.removeprefix("::ffff:")).is_loopback


def test_a_killed_worker_loses_and_doubles_nothing(command, facts, jsonl, tmp_path, request):
    rows = [{"text": " ".join(facts[at : at + 2])} for at in range(0, 108, 2)]
    corpus, output, ended = jsonl([*rows, "{broken"]), tmp_path.resolve() / "shards", Event()
    before = {(each.laddr, each.raddr) for each in psutil.Process().net_connections()}
    with ThreadPoolExecutor(1) as pool:
        killing = pool.submit(kill_a_writer, output, ended)
        try:
            options = ["--format", "jsonl", "--workers", 2, "--shard-size", 1800]
            outcome = command("cluster", corpus, "-o", output, *options)
        finally:
            ended.set()
    seen = killing.result()
    assert seen, "no worker was killed"
    assert outcome.code == 1
    assert outcome.err.count("rows.jsonl, line 55") == 1

    addresses = {
        end.ip
        for _, sockets in seen
        for each in sockets
        if (each.laddr, each.raddr) not in before
        for end in (each.laddr, each.raddr)
        if end
    }
    assert addresses and all(map(is_loopback, addresses))
    assert not [line for line, _ in seen if "dashboard.py" in line]

    request.getfixturevalue("in_process")
    unbroken = tmp_path / "unbroken"
    count = generate_shards(
        corpus, unbroken, format="jsonl", shard_size=1800, report=querist.Report()
    )
    ours, expected = (
        {p.name: p.read_bytes() for p in f.glob("part-*")} for f in (output, unbroken)
    )
    assert ours == expected
    assert len(ours) > 3 and count >= len(rows)
    assert f"Wrote {count} " in outcome.err
    assert not list(output.glob(".shards/.querist-*"))
