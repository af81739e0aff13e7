"""The desk on teams, on a folder of the first release, and on the demonstration."""

import json
import shutil
from urllib.parse import urljoin

from classroom import format_1
from classroom.week import WRITTEN, Week
from jointlab_grader.authoring.samples import as_work
from jointlab_grader.authoring.synthetic import write_class
from jointlab_grader.cli import commands, main
from jointlab_grader.grading.written import written_answer
from jointlab_grader.model.course import PACKAGED
from jointlab_grader.review.app import create_app
from jointlab_grader.review.desk import handle
from review.office import TOKEN, Marker, texts
from toy import LINES, toy_course


def follow_every_link(marker):
    """Each must lead to a page."""
    waiting, seen = ["/"], {"/"}
    while waiting:
        page = marker.page(waiting.pop())
        for link in page.select("a[href]:not([download], .text a)"):
            address = urljoin(marker.address, link["href"]).partition("#")[0]
            if address not in seen:
                seen.add(address)
                waiting.append(address)
    return seen


def test_a_team_is_marked_once_for_all_its_members(office):
    export, teams = office.folder / "export.csv", office.folder / "teams.csv"
    export.write_text("login,name,Toy 1\nm1,Member 1,\nm2,Member 2,\nm3,Absent,\n")
    teams.write_text("team,member\ns1,m1\ns1,m2\n")
    office.grade(gradebook=export, teams=teams, column="Toy 1")
    marker = office.marker()
    assert "0 of 5 marked" in marker.page("/mark/far_away").text
    member = marker.page("/students?q=m2")
    marker.mark(marker.page(member.select_one("#q-far_away a.button")["href"]), 1, 2)
    marker.send(member.select_one("#adjust form"), points="-2")
    assert texts(marker.page("/students?q=m1"), ".score strong") == ["17"]
    marker.publish()
    assert office.column("Toy 1", "gradebook.csv", "login").items() >= {("m1", "17"), ("m2", "15")}
    assert (
        len(texts(marker.page(member.select_one("a[href$=feedback]")["href"]), ".applied li")) == 2
    )
    assert f"/student/{handle('Absent (m3)')}" in follow_every_link(marker)


def test_a_folder_of_format_1_opens_with_its_marks_but_without_notebooks(tmp_path):
    week = Week(tmp_path)
    shutil.copytree(format_1.FOLDER, week.out)
    with week.store() as store:
        marker = Marker(create_app(store, TOKEN).test_client())
        marker.client.get(f"/?token={TOKEN}")
        assert texts(marker.answer("onea_11", WRITTEN.name), "#score, #comment") == ["7", "Use σ²."]
        assert "changed work" in texts(marker.page("/queue"), "main .badge")
        assert len(follow_every_link(marker)) > 30


def test_the_demonstration_ends_with_the_command_that_opens_the_desk(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(commands, "DEMO_CLASS_SIZE", 3)
    monkeypatch.chdir(tmp_path)
    main(["demo", LINES, "--course", str(toy_course().root), "--jobs", "1"])
    assert capsys.readouterr().out.endswith("jointlab review jointlab-demo\n")


def test_the_demonstration_has_answers_of_its_own_and_one_copy(tmp_path):
    homework = PACKAGED.homework(PACKAGED.settings.demo)
    write_class(homework, tmp_path, 14, mishaps=True)
    works = [as_work(json.loads(path.read_bytes())) for path in tmp_path.glob("*.ipynb")]
    answers = [written_answer(homework, homework.written[0].name, work.cells) for work in works]
    given = [answer for answer in answers if answer]
    assert len(set(given)) == len(given) - 1 > 8
    assert min(len(answer.split()) for answer in given) > 15
