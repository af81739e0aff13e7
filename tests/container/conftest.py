import pytest

from jointlab_grader.worker import confine


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH of a machine that has no Landlock."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(confine, "has_landlock", lambda: False)
    return folder
