import pytest


@pytest.mark.parametrize("path", ["/", "/static/js/main.js", "/static/icon.svg"])
def test_only_the_services_own_files_may_load(api, path):
    with api.client.get(path) as response:
        assert response.status_code == 200
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in response.headers["Content-Security-Policy"]
