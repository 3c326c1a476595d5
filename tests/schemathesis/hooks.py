"""Signs Schemathesis in, and gives most of its requests real ids, so that they get as far as the rules."""

import os
import random
import uuid
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import requests
import schemathesis

schemathesis.serializer.alias("application/gzip", "application/octet-stream")

ORIGIN, SECRET = os.environ["HOST_LINK"].split("/host#")
SHARE_MADE_REAL = 0.9

host = requests.Session()
host.post(f"{ORIGIN}/api/session", json={"secret": SECRET}).raise_for_status()
order = {"name": "Fuzzed", "game": os.environ["GAME"], "sample": "first-fight"}
CAMPAIGN: str = host.post(f"{ORIGIN}/api/campaigns", json=order).json()["id"]

# By field name, the texts that the server itself has put there.
seen: dict[str, set[str]] = defaultdict(set)


def view(path: str) -> Any:
    return host.get(f"{ORIGIN}/api/campaigns/{CAMPAIGN}{path}").json()


def learn(value: Any, field: str = "") -> None:
    if isinstance(value, dict):
        for name, inner in value.items():
            learn(inner, name)
    elif isinstance(value, list):
        for inner in value:
            learn(inner, field)
    elif isinstance(value, str):
        seen[field].add(value)


def made_real(value: Any, rng: random.Random, field: str = "") -> Any:
    if isinstance(value, dict):
        kept = [name for name in value if name in fields or rng.random() > SHARE_MADE_REAL]
        return {name: made_real(value[name], rng, name) for name in kept}
    if isinstance(value, list):
        return [made_real(inner, rng, field) for inner in value]
    if isinstance(value, str) and field == "key":
        return uuid.uuid4().hex
    if isinstance(value, str) and field in ids and rng.random() < SHARE_MADE_REAL:
        return rng.choice(sorted(seen[field] or seen["who"]))
    return value


def properties(schema: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(schema, dict):
        yield from schema.get("properties", {}).items()
        schema = list(schema.values())
    if isinstance(schema, list):
        for inner in schema:
            yield from properties(inner)


declared = list(properties(host.get(f"{ORIGIN}/api/openapi.json").json()["components"]))
fields = {name for name, _ in declared}
ids = {name for name, schema in declared if "schemas/Id'" in repr(schema)}
room = view("")
learn([room, view("/camp"), view("/journal")])
for card in room["table"]["cards"]:
    learn([{"who": card["id"]}, view(f"/creatures/{card['id']}")])
for entry in view("/catalog")["entries"]:
    learn({entry["kind"]: entry["id"]})


@schemathesis.hook
def before_call(_context: schemathesis.HookContext, case: schemathesis.Case, _kwargs: dict[str, Any]) -> None:
    rng = random.Random(repr((case.path_parameters, case.body)))
    case.body = made_real(case.body, rng)
    case.path_parameters = {name: made_real(text, rng, name) for name, text in case.path_parameters.items()}
    case.cookies = host.cookies.get_dict()
    if "campaign" in case.path_parameters:
        case.path_parameters["campaign"] = CAMPAIGN
