import json

import pytest

from querist.web.designs import wilson

PEOPLE, NEURAL, RULES = "people.jsonl", "neural.jsonl", "rules.jsonl"
OPENINGS = {PEOPLE: "Who", NEURAL: "What", RULES: "Which"}


@pytest.fixture
def start(client, facts, pair_file):
    def start(design, names, size=8, shift=0):
        files = []
        for i, name in enumerate(names):
            shared = {"question": f"{OPENINGS[name]} was it?", "answer": "pounds", "source": name}
            rows = [shared | {"context": fact} for fact in facts[i * shift :][:40]]
            files.append(("files", pair_file(rows, name)))
        fields = {"title": "Trial run", "design": design, "size": size}
        return client.post("/api/uploads/study", files=files, data=fields).json()

    return start


def take_part(client, rater, answer):
    path, seen = f"/api/studies/1/trial?rater={rater}", []
    while "pairs" in (trial := client.get(path).json()):
        openings = [pair["question"].split()[0] for pair in trial["pairs"]]
        assert client.post(path, json={"done": trial["done"]} | answer(openings)).status_code == 200
        seen.append(trial)
    return seen


def results(client):
    client.post("/api/studies/1/close")
    shares = client.get("/api/studies/1/results").json()["shares"]
    return {(s["system"], s["measure"]): (s["value"], s["trials"], s["judgements"]) for s in shares}


def test_wilson_matches_newcombes_published_examples():
    assert wilson(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_choice_is_blind_shuffled_and_credited_to_the_right_system(client, start):
    start("prefer", [NEURAL, RULES], size=30)
    one, two = (take_part(client, name, lambda o: {"side": o.index("What")}) for name in "ab")
    assert {key for trial in one for pair in trial["pairs"] for key in pair} == {
        "question",
        "answer",
    }
    assert "jsonl" not in json.dumps([one, client.get("/api/studies").json()])
    assert len({trial["pairs"][0]["question"] for trial in one}) == 2
    orders = [[trial["context"] for trial in seen] for seen in (one, two)]
    assert orders[0] != orders[1] and sorted(orders[0]) == sorted(orders[1])
    for part in ("results", "judgements"):
        assert client.get(f"/api/studies/1/{part}").status_code == 409
    assert results(client) == {
        (NEURAL, "preferred"): (1, 30, 60),
        (RULES, "preferred"): (0, 30, 60),
    }
    assert client.get("/api/studies/1/trial?rater=c").status_code == 409
    assert len(client.get("/api/studies/1/judgements").text.splitlines()) == 60


def test_machines_are_mixed_in_and_spotted_separately(client, start):
    start("spot", [PEOPLE, NEURAL, RULES])
    take_part(client, "a", lambda o: {"side": o.index("Which" if "Which" in o else "Who")})
    spotted = "spotted as the machine"
    assert results(client) == {(NEURAL, spotted): (0, 4, 4), (RULES, spotted): (1, 4, 4)}


def test_ratings_are_averaged_over_raters_and_given_once(client, start):
    start("rate", [NEURAL], size=3)
    path = "/api/studies/1/trial?rater=a"
    assert client.post(path, json={"done": 0, "fluency": 2}).status_code == 422
    take_part(client, "a", lambda _: {"fluency": 2, "correct": True})
    take_part(client, "b", lambda _: {"fluency": 0, "correct": True})
    assert client.post(path, json={"done": 2, "fluency": 1, "correct": False}).status_code == 409
    shares = {measure: value for (_, measure), (value, *_) in results(client).items()}
    assert shares == {"fluent": 0.5, "partly fluent": 0, "not fluent": 0.5, "right answer": 1}


def test_files_that_cannot_be_compared(start):
    assert "no passage in common" in start("prefer", [NEURAL, RULES], shift=50)["detail"]
    assert "two files" in start("prefer", [NEURAL])["detail"]
    assert "rename one" in start("prefer", [NEURAL, NEURAL])["detail"]
