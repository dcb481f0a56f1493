import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from warehouse_builds import ROOT

from mmarp.project import nearest_project, project_files


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_init_copies_the_project_with_a_real_profile(cli, tmp_path):
    project = tmp_path / "my project"
    result = cli("init", project)
    assert result.code == 0
    assert f"cd '{project}'" in result.out
    assert files_in(project) == {*project_files(ROOT), Path(".gitignore"), Path("README.md")}
    assert (project / "examples/demo/FICTIONAL").exists()
    assert not (project / "profiles.yml").is_symlink()


@pytest.mark.parametrize("obstacle", ["seeds/prompts.csv", "models"])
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


def test_the_wheel_holds_what_init_copies_and_the_check_headlines(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    packaged = tmp_path / "mmarp" / "project_files"
    assert files_in(packaged) == set(project_files(ROOT))
    assert (packaged / "profiles.yml").read_bytes() == (ROOT / "profiles.yml").read_bytes()
    assert (tmp_path / "mmarp/preflight/headlines.csv").exists()
