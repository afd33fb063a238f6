"""The service's contract tests and the vectors pass under Pyodide, against the zip file that the page downloads."""

from xml.etree import ElementTree

import pytest

from benchmarks import pyodide
from benchmarks.pyodide import ROOT
from teeter.site.python import python_zip

pytestmark = pytest.mark.slow

FILES = [*sorted(ROOT.glob("tests/service/test_*.py")), ROOT / "tests/library/test_vectors.py"]

OPTIONS = [
    # tests/conftest.py needs the server, so only the service's own fixtures are loaded.
    *("--noconftest", "-p", "tests.service.conftest"),
    *("-k", "not sqlite and not postgresql"),
    "--override-ini=addopts=--import-mode=importlib",
    # Pyodide cannot redirect or duplicate the standard streams' file descriptors.
    *("--capture=sys", "-p", "no:faulthandler"),
    *("-p", "no:cacheprovider", "--quiet", "--tb=short"),
]


def test_the_service_and_the_vectors_pass_under_pyodide(tmp_path):
    teeter, packages, report = tmp_path / "teeter.zip", tmp_path / "packages", tmp_path / "report.xml"
    teeter.write_bytes(python_zip())
    pyodide.install(packages, "--constraint", ROOT / "constraints.txt", "pytest", "hypothesis")
    arguments = [*OPTIONS, f"--junit-xml={report}", *map(str, FILES)]
    pyodide.run(f"import pytest; assert pytest.main({arguments!r}) == 0", tmp_path, [teeter, packages])

    passed = [case for case in ElementTree.parse(report).iter("testcase") if case.find("skipped") is None]
    assert {case.get("classname").rpartition(".")[2] for case in passed} == {file.stem for file in FILES}
