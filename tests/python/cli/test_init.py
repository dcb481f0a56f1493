from pathlib import Path

import pytest
from warehouse_builds import ROOT, write_files

from mmarp.project import nearest_project, project_files
from mmarp.starter import link_models


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_init_makes_a_small_project_that_names_no_path_of_this_machine(cli, tmp_path):
    project = tmp_path / "my project"
    result = cli("init", project)
    assert result.code == 0
    assert f"cd '{project}'" in result.out
    files = files_in(project)
    assert len(files) < 25 and Path("examples/demo/FICTIONAL") in files
    assert not any(str(ROOT) in (project / file).read_text() for file in files)
    assert (project / "dbt_packages/mmarp").resolve() == ROOT


def test_link_deletes_no_folder_of_the_users(cli, tmp_path):
    cli("init", ".")
    (tmp_path / ".mmarp").unlink()
    write_files(tmp_path, {".mmarp/models/mine.sql": "select 1"})
    assert "left alone" in cli("link").err
    assert (tmp_path / ".mmarp/models/mine.sql").exists()


def test_link_copies_the_models_where_links_are_not_allowed(cli, tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError("A required privilege is not held by the client")

    assert "no project from mmarp init" in cli("link").err
    cli("init", ".")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "symlink_to", refuse)
        link_models(tmp_path)
    copy = tmp_path / "dbt_packages/mmarp"
    assert not copy.is_symlink() and project_files(copy) == project_files(ROOT)
    assert cli("link").code == 0 and copy.is_symlink()


@pytest.mark.parametrize("obstacle", ["seeds/prompts.csv", "seeds"])
def test_init_writes_nothing_when_a_file_is_in_the_way(cli, tmp_path, obstacle):
    (tmp_path / obstacle).parent.mkdir(exist_ok=True)
    (tmp_path / obstacle).write_text("mine")
    result = cli("init", ".")
    assert result.code == 1
    assert obstacle in result.err
    assert files_in(tmp_path) == {Path(obstacle)}


def test_init_keeps_a_readme_and_becomes_the_nearest_project(cli, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert nearest_project() == ROOT
    assert cli("init", ".").code == 0
    assert (tmp_path / "README.md").read_text() == "mine"
    assert nearest_project() == tmp_path
