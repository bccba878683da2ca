import httpx
import pytest

from serving import serving


@pytest.fixture
def url(agent):
    with serving(agent) as url:
        yield url


@pytest.fixture
def client(url):
    with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        yield client
