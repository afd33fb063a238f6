"""Each shape is written once, in Python. These tests hold the other copies to it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema_rs import Draft202012Validator

from teeter.server.app import documented_app
from teeter.service import lessons
from teeter.service.classes import shapes
from teeter.service.errors import Refused
from teeter.service.messages import checked
from teeter.service.tables import requests

DOCUMENT = documented_app().openapi()
VALUES = [None, True, 0, 1, 4, -1, 41, 1.5, 2**53, "", "1", "easy", "pl", "words", "a b", "x" * 16, "x" * 201, [], {}]


def test_the_pages_types_come_from_todays_document():
    kept = json.loads((Path(__file__).parents[2] / "web/openapi.json").read_text(encoding="utf-8"))
    assert kept == DOCUMENT, "Run: .venv/bin/python -m teeter.server.app > web/openapi.json"


@pytest.mark.parametrize(
    ("shape", "valid"),
    [
        (requests.MoveRequest, {"version": 0, "move": "1b-a"}),
        (requests.JoinRequest, {"name": "Bo"}),
        (requests.BotRequest, {"bot": None}),
        (requests.TakebackRequest, {}),
        (lessons.TaskRequest, {}),
        (shapes.ClassPlan, {}),
    ],
)
@settings(max_examples=150, derandomize=True, deadline=None)
@given(data=st.data())
def test_the_service_takes_just_the_requests_that_the_document_allows(shape, valid, data):
    plain = st.sampled_from(VALUES)
    values = plain | st.lists(plain, max_size=2) | st.dictionaries(st.sampled_from(["seed", "tasks", "side"]), plain)
    key = data.draw(st.sampled_from([*shape.__dataclass_fields__, "other"]))
    body = data.draw(st.sampled_from([valid, {}])) | {key: data.draw(values)}
    allowed = Draft202012Validator(DOCUMENT | {"$ref": f"#/components/schemas/{shape.__name__}"}).is_valid(body)
    try:
        taken = bool(checked(shape, body))
    except Refused:
        taken = False
    assert taken == allowed


def test_the_service_loads_no_server_library_and_no_compiler():
    code = """
import importlib, pkgutil, sys, teeter.service
for module in pkgutil.walk_packages(teeter.service.__path__, "teeter.service."):
    importlib.import_module(module.name)
print("teeter.service.tables.verbs" in sys.modules, {"fastapi", "sqlalchemy", "pydantic", "numba"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True set()\n"
