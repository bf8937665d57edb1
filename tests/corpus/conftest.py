from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.fixture
def in_process(monkeypatch):
    """Spawning a worker takes seconds, and preparation does it at every step."""
    monkeypatch.setattr(
        "espnet_bisinger.parallel.ProcessPoolExecutor", lambda *_, **__: ThreadPoolExecutor(1)
    )
