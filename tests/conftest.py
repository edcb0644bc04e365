import os

import pytest
from hypothesis import HealthCheck, settings

# Many tests start a Python. Let those share the compiled package, and not each compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run the tests marked slow too")
    parser.addoption("--no-skips", action="store_true", help="fail the run if a test is skipped")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[it for it in items if it.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    # The port's tests run first, and the spec's examples first of those.
    items.sort(
        key=lambda item: (item.path.parent.name != "port", item.path.stem != "test_spec_examples")
    )


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        reporter.write_line("\n--no-skips: some tests were skipped", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
