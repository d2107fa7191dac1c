"""Finding the installed TVM. The server's status says which was found, and where."""

import os

import pytest
from small_scripts import RIGHT

PACKAGES = "lib/python3.12/site-packages"


@pytest.fixture
def found(start, tmp_path):
    def status(name="project/src/a.py", **settings):
        answer = start(settings=settings).open(tmp_path / name, RIGHT).ask("tvmscript/status")
        return f"{answer['tvmVersion']} {answer['reason']}".replace(f"{tmp_path.as_posix()}/", "")

    return status


@pytest.fixture
def install(write):
    def make(folder, distribution="apache_tvm-0.25.0", mark="pyvenv.cfg"):
        write(f"{folder}/{mark}", "")
        write(f"{folder}/bin/python3", "")
        write(f"{folder}/{PACKAGES}/{distribution}.dist-info/METADATA", "")

    return make


@pytest.fixture
def checkout(write):
    write("tvm/python/tvm/libinfo.py", 'try:\n    pass\nexcept E:\n    __version__ = "0.24.dev0"\n')


@pytest.mark.parametrize(
    ("distribution", "version"),
    [
        ("tvm-0.24.0", "0.24"),
        ("tvm-0.19.dev0+g12ab", "0.23"),
        ("mlc_ai_nightly_cu128-0.20.dev700", "0.23"),
        ("mlc_ai_cpu-0.25.0", "0.25"),
    ],
)
def test_the_names_that_tvm_is_shipped_under(install, found, distribution, version):
    install("project/.venv", distribution)
    assert found() == f"{version} installed in project/.venv"


@pytest.mark.parametrize(
    "name", ["tvm-1.0.0", "mlc_ai-0.1", "apache_tvm_ffi-0.2.0", "mlc_llm-0.20"]
)
def test_namesakes_are_not_tvm(install, found, name):
    install("project/.venv", name)
    assert "installed in" not in found()


def test_the_files_of_a_fork_go_before_its_number(install, write, found):
    install("project/.venv", "mlc_ai_nightly_cpu-0.20.dev900")
    write(f"project/.venv/{PACKAGES}/tvm/relax/type.py", "")
    assert found().startswith("0.26 installed")


@pytest.mark.parametrize("folder", [".conda", ".pixi/envs/default", ".pixi/envs/cuda"])
def test_the_environments_of_conda_and_pixi(install, found, folder):
    install(f"project/{folder}", mark="conda-meta/history")
    assert found() == f"0.25 installed in project/{folder}"


def test_a_checkout_through_variables(checkout, install, found, environment, tmp_path):
    environment["TVM_HOME"] = str(tmp_path / "tvm")
    assert found() == "0.24 found through TVM_HOME in tvm"
    install("project/.venv")
    assert found().startswith("0.25")
    environment["PYTHONPATH"] = os.pathsep.join([f"{tmp_path}/gone", "", f"{tmp_path}/tvm/python"])
    assert found() == "0.24 found through PYTHONPATH in tvm/python"


def test_tvms_own_files_are_of_their_checkout(checkout, install, write, found):
    install(".venv")
    assert found("tvm/tests/a.py") == "0.24 that of the checkout tvm"
    write("tvm/python/tvm/_version.py", "__version__: str\n__version__ = version = '0.26.1.dev3'\n")
    assert found("tvm/tests/a.py").startswith("0.26")


def test_an_editable_install_is_as_new_as_its_checkout(checkout, install, write, found, tmp_path):
    install(".venv", "tvm-0.23.0")
    write(f".venv/{PACKAGES}/_tvm_editable.pth", f"import _tvm_editable\n{tmp_path}/tvm/python\n")
    assert found() == "0.24 installed in .venv"


@pytest.mark.posix
def test_the_first_python_on_the_path(install, write, found, environment, tmp_path):
    write("usr/bin/python3.12", "")
    (tmp_path / "usr/bin/python3").symlink_to("python3.12")
    write("usr/local/lib/python3.12/dist-packages/tvm-0.24.0.dist-info/METADATA", "")
    write("usr/local/lib/python3.11/dist-packages/tvm-0.23.0.dist-info/METADATA", "")
    install("later")
    environment["PATH"] = f"{tmp_path}/none:{tmp_path}/usr/bin:{tmp_path}/later/bin"
    assert found() == "0.24 installed in usr"
    write(f"{environment['HOME']}/.local/{PACKAGES}/apache_tvm-0.26.0.dist-info/METADATA", "")
    assert found().startswith("0.26")


def test_the_layouts_of_windows(write, found, environment, tmp_path):
    program = "python.exe" if os.name == "nt" else "python"
    write(f"Python312/{program}", "")
    write("Python312/Lib/site-packages/tvm-0.24.0.dist-info/METADATA", "")
    environment["PATH"] = str(tmp_path / "Python312")
    assert found() == "0.24 installed in Python312"
    for folder, version in [("project/.venv", "0.25"), ("chosen", "0.26")]:
        write(f"{folder}/pyvenv.cfg", "")
        write(f"{folder}/Scripts/{program}", "")
        write(f"{folder}/Lib/site-packages/apache_tvm-{version}.0.dist-info/METADATA", "")
    assert found() == "0.25 installed in project/.venv"
    assert found(python=str(tmp_path / "chosen/Scripts" / program)) == "0.26 installed in chosen"


def test_behind_the_shims_of_pyenv(write, found, environment, tmp_path):
    for name in ["shims/python", "versions/3.12.4/bin/python"]:
        write(f"pyenv/{name}", "")
    write(f"pyenv/versions/3.12.4/{PACKAGES}/tvm-0.24.0.dist-info/METADATA", "")
    write(".python-version", "3.12\n")
    environment["PATH"] = f"{tmp_path}/pyenv/shims"
    assert found() == "0.24 installed in pyenv/versions/3.12.4"


def test_behind_the_environment_of_a_hook(install, found, environment, tmp_path):
    install("hook", "tvmscript-0.1.0")
    install("mine")
    environment["VIRTUAL_ENV"] = str(tmp_path / "hook")
    environment["PATH"] = f"{tmp_path}/hook/bin{os.pathsep}{tmp_path}/mine/bin"
    assert found() == "0.25 installed in mine"


def test_the_selected_interpreter(install, found, tmp_path):
    install("project/.venv")
    install("chosen", "apache_tvm-0.26.0")
    assert found(python=f"{tmp_path}/chosen/bin/python3") == "0.26 installed in chosen"
    assert found(python="chosen") == "0.26 installed in chosen"
    assert found(python="/no/such/python").startswith("0.25")
