"""The desk is closed to whoever lacks the link, and to other sites."""

import re

import pytest

from jointlab_grader.cli import main
from jointlab_grader.review.desk import handle
from review.office import TOKEN


@pytest.fixture
def office(untouched_office):
    return untouched_office


def every_address(app):
    for rule in app.url_map.iter_rules():
        address = re.sub("<.*?>", handle("s1"), rule.rule)
        yield from ((method, address) for method in rule.methods)


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=é"])
def test_nothing_opens_without_the_token(office, query):
    stranger = office.app.test_client()
    for method, address in every_address(office.app):
        response = stranger.open(
            address + query, method=method, headers={"Origin": "http://localhost"}
        )
        assert response.status_code == 403
        assert "toy" not in response.text.lower()


@pytest.mark.parametrize("host", ["desk.invalid", "localhost.desk.invalid", "127.0.0.1.invalid:80"])
def test_another_host_name_is_refused_even_with_the_token(office, host):
    assert (
        office.app.test_client().get(f"/?token={TOKEN}", headers={"Host": host}).status_code == 400
    )


def test_a_forwarded_port_is_let_in_and_the_token_leaves_the_address(office):
    response = office.app.test_client().get(f"/?token={TOKEN}", headers={"Host": "localhost:9000"})
    assert response.location == "/"
    assert "HttpOnly" in response.headers["Set-Cookie"]


@pytest.mark.parametrize("origin", [None, "null", "http://localhost:81", "https://desk.invalid"])
def test_another_site_cannot_change_anything(office, origin):
    client = office.marker().client
    for method, address in every_address(office.app):
        if method == "POST":
            response = client.post(address, json={}, headers={"Origin": origin} if origin else {})
            assert response.status_code == 403


@pytest.mark.parametrize("body", [[], {}, {"changes": [{}]}, {"changes": []}, {"name": [1]}, "x"])
def test_a_malformed_request_is_no_failure_of_the_desk(office, body):
    marker = office.marker()
    for address in ("/marks", "/rubric/far_away", "/rubric/slope", "/marker", "/names"):
        assert marker.post(address, body).status_code in (200, 400)
    assert office.store.marks.all() == {}


@pytest.mark.parametrize("name", ["..%2Fexport.csv", "jointlab-store", "written.csv"])
def test_only_published_files_are_handed_out(office, name):
    assert office.marker().client.get(f"/files/{name}").status_code == 404


def test_a_folder_without_grades_is_refused(tmp_path, capsys):
    assert main(["review", str(tmp_path)]) == 2
    assert "holds no grades" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
