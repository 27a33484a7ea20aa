"""Health, the list of lexicons, and the API's description of itself."""

import re
from urllib.parse import urljoin, urlsplit

import yaml

from tests.support.api import answer_of
from tests.support.jobs import JOBS


def fetch(api, path):
    with api.client.get(path, follow_redirects=True) as response:
        assert response.status_code == 200, path
        assert response.data, path
        return response


def test_health(api):
    assert api.get("/healthz") == {"status": "ok"}


def test_lexicons_are_listed_by_name(api, pets):
    response = api.client.get("/v1/lexicons")
    answer_of(response)
    assert '"english"' in response.text
    assert f'"{pets}"' in response.text


def test_lexicon_list_refuses_unknown_parameters(api):
    assert api.refused_get("/v1/lexicons", lexicno="english")["field"] == "lexicno"


def test_openapi_describes_every_job(api):
    document = yaml.safe_load(fetch(api, "/openapi.yaml").data)
    assert document["openapi"].startswith("3.")
    for job in JOBS.values():
        assert job.method.lower() in document["paths"][job.path.replace("zorp", "{word}")]


def test_openapi_references_resolve(api):
    text = fetch(api, "/openapi.yaml").text
    document = yaml.safe_load(text)
    references = set(re.findall(r"#/components/(\w+)/([\w.-]+)", text))
    assert references
    assert [name for section, name in references if name not in document["components"][section]] == []


def test_docs_load_only_local_assets(api):
    page = fetch(api, "/docs")
    assert page.mimetype == "text/html"
    assert "openapi.yaml" in page.text
    assets = re.findall(r"""<(?:script|link)\b[^>]*\b(?:src|href)=["']([^"']+)""", page.text)
    assert assets
    for asset in assets:
        assert not urlsplit(asset).netloc
        fetch(api, urljoin(page.request.path, asset))
