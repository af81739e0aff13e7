"""Mistakes on the command line and in otter_config.json get one clear line."""

import json
import os
import subprocess
import sys

import pytest

from course.using import refusal
from jointlab_grader.model.config import Config, find_config, load_config
from jointlab_grader.model.course import PACKAGED


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("grade hw9 empty --out out", "unknown homework 'hw9'; choose from"),
        ("grade hw4_pca nowhere --out out", "nowhere"),
        ("grade hw4_pca empty --out out", "empty"),
        ("grade hw4_pca empty --out out --config none.json", "cannot read none.json"),
        ("verify hw9", "unknown homework"),
        ("verify --question nothing", "'nothing'"),
        ("build hw9", "unknown homework"),
        ("release hw9 --out out", "unknown homework"),
    ],
)
def test_a_wrong_argument_is_named(capsys, command, words):
    assert words in refusal(capsys, command)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"seed": 1,}', "not valid JSON"),
        ("[]", "one JSON object"),
        ('{"pdf": true}', "cannot honour otter's setting 'pdf'"),
        ('{"plugins": ["mine"]}', "cannot honour otter's setting 'plugins'"),
        ('{"sead": 1}', "'sead': no such setting"),
        ('{"score_threshold": 60}', "'score_threshold'"),
        ('{"limits": {"cell_seconds": 0}}', "'limits.cell_seconds'"),
    ],
)
def test_a_wrong_setting_is_named(capsys, tmp_path, text, words):
    (tmp_path / "otter_config.json").write_text(text)
    assert words in refusal(capsys, "verify hw4_pca")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_folders_own_config_is_read_however_it_was_saved(tmp_path, encoding):
    text = json.dumps({"seed": 7, "pdf": False, "print_summary": True}, indent=2)
    (tmp_path / "otter_config.json").write_text(text, encoding=encoding, newline="\r\n")
    assert load_config(find_config(PACKAGED)) == Config(seed=7)


def test_every_otter_setting_is_accepted_at_its_default(tmp_path):
    from otter.run import AutograderConfig

    defaults = AutograderConfig()
    settings = {name: getattr(defaults, name) for name in defaults._get_names_to_attrs()}
    (tmp_path / "otter_config.json").write_text(json.dumps(settings))
    assert load_config(find_config(PACKAGED)) == Config()


def test_help_loads_no_heavy_library():
    code = "import sys, jointlab_grader.cli as c; c._parser().format_help(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "argparse" in loaded
    assert not {"numpy", "otter", "pydantic"} & set(loaded.split())


def test_marks_do_not_depend_on_the_locale(tmp_path):
    homework = PACKAGED.homework("hw3_transforms")
    command = [sys.executable, "-m", "jointlab_grader", "grade", homework.name]
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run(
        [*command, homework.solved_notebook, "--out", tmp_path], env=ascii_only, check=True
    )
    result = json.loads((tmp_path / "results/hw3_transforms.json").read_bytes())
    assert result["score"] == sum(question.points for question in homework.automatic)
