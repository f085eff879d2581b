"""A real Ray cluster of two workers, on this machine."""

from dataclasses import replace

import pytest

from lexsimp import Simplifier

TEXTS = [f"Scrive {n} volte al fine di agevolare il voto." for n in range(2, 42)]


@pytest.fixture
def cluster(monkeypatch, tmp_path):
    # Without this file, a Ray head asks the clouds' metadata addresses where it is running.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # keeps every node on loopback
    import ray
    from ray.cluster_utils import Cluster

    node = {"node_ip_address": "127.0.0.1", "object_store_memory": 100 * 2**20}
    local = Cluster(True, head_node_args={"num_cpus": 0, "include_dashboard": False, **node})
    yield local, [local.add_node(num_cpus=1, **node) for _ in range(2)]
    ray.shutdown()
    local.shutdown()


def test_a_cluster_equals_a_local_run_even_if_a_worker_is_killed(tiny, cluster):
    local, workers = cluster
    settings = replace(tiny, cache=False, batch_size=2)
    results = Simplifier(settings, ray=local.address).stream(TEXTS)
    first = next(results)
    local.remove_node(workers[0], allow_graceful=False)
    assert first.edits
    assert [first, *results] == list(Simplifier(settings).stream(TEXTS))
