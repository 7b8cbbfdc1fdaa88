import hypothesis
import pytest

from gamecheck.checking.settings import Effort, Settings

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--effort", choices=list(Effort), default=Effort.STANDARD)
    parser.addoption("--seed", type=int, default=0)


@pytest.fixture(scope="session")
def check_settings(request):
    return Settings(Effort(request.config.getoption("effort")), request.config.getoption("seed"))
