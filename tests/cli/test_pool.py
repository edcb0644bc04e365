"""The processes behind `--jobs`."""

from tests.support import run_python

STOPPED_AMONG_LARGE_RESULTS = """
from unoadventure.cli.pool import workers

for _ in range(5):
    try:
        with workers(2) as pool:
            results = [pool.submit(bytes, 10_000_000) for _ in range(8)]
            results[0].result()
            raise KeyboardInterrupt
    except KeyboardInterrupt:
        print("stopped")
"""


def test_the_pool_can_be_stopped_while_a_worker_sends_a_result():
    result = run_python(STOPPED_AMONG_LARGE_RESULTS)
    assert (result.stdout, result.stderr) == ("stopped\n" * 5, "")
