"""Imports real content, and checks that it plays as it does at home.

Usage: real_content.py FRACAS DATA, where DATA holds telos-demo, telos-figures.json and srd5e.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = Any
Distribution = dict[int, float]

# A plain target, then resistant, immune and vulnerable ones.
TARGETS = ["ogre", "specter", "werewolf-wolf", "skeleton"]
PLAIN_HIT = re.compile(r"Hit: \d+( \([^)]*\))? \w+ damage( plus \d+ \([^)]*\) \w+ damage)?\.$")


class Fracas:
    def __init__(self, program: str, scratch: Path) -> None:
        self.program = program
        self.scratch = scratch

    def run(self, *arguments: str | Path) -> Json:
        command = [self.program, *map(str, arguments), "--json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        require(done.returncode == 0, f"{' '.join(command)} failed:\n{done.stderr}")
        return json.loads(done.stdout)

    def import_pack(self, kind: str, source: Path) -> tuple[Path, Json]:
        """Gives the compiled file, which loads faster than the folder, and the import's report."""
        folder, compiled = self.scratch / kind, self.scratch / f"{kind}.frc"
        report = self.run("import", kind, source, "-o", folder)
        refused = [note for note in report["left_out"] if "does not compile" in note["reason"]]
        require(not refused, f"the compiler refused {refused}")
        self.run("check", folder)
        self.run("build", folder, "-o", compiled)
        return compiled, report


def require(holds: bool, problem: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {problem}")


def largest_gap(ours: dict[Any, float], theirs: dict[Any, float]) -> float:
    return max(abs(ours.get(key, 0) - theirs.get(key, 0)) for key in ours | theirs)


def within(what: str, gap: float, limit: float) -> None:
    print(f"{what}: off by {gap:.2g}, of {limit:g} allowed")
    require(gap <= limit, what)


def lost(odds: Json) -> Distribution:
    return {int(value): chance for value, chance in odds["distribution"]}


def shares(counts: dict[str, int], key: Callable[[str], Any]) -> dict[Any, float]:
    return {key(name): count / sum(counts.values()) for name, count in counts.items()}


def check_telos(fracas: Fracas, data: Path) -> None:
    pack, _ = fracas.import_pack("telos", data / "telos-demo")
    figures = json.loads((data / "telos-figures.json").read_text())
    for swing in figures["swings"]:
        pair = swing["attacker"], swing["defender"]
        odds = fracas.run("odds", "--pack", pack, "--swing", *pair)
        outcomes = largest_gap(odds["outcomes"], shares(swing["outcomes"], str))
        damage = largest_gap(lost(odds), shares(swing["lost"], int))
        within(" swinging at ".join(pair), max(outcomes, damage), 0.002)
    for cast in figures["abilities"]:
        odds = fracas.run(
            "odds", "--pack", pack, "--ability", cast["ability"], cast["caster"], cast["target"]
        )
        within(cast["ability"], largest_gap(lost(odds), shares(cast["lost"], int)), 0.003)
    for duel in figures["duels"]:
        pinned = [duel["first"], duel["second"], "--first", "a"]
        sim = fracas.run("sim", pack, *pinned, "-n", "200000", "--seed", "1")
        within(
            "the duel's win rate",
            abs(sim["sides"][0]["win_rate"] - duel["first_wins"] / duel["fights"]),
            0.01,
        )
        within("the duel's rounds", abs(sim["rounds"]["mean"] - duel["mean_rounds"]), 0.05)


def name_of(monster: Json) -> str:
    return str(monster["index"]).replace("-", "_")


def attacks_of(monster: Json) -> list[Json]:
    return [
        action
        for action in monster.get("actions", [])
        if "attack_bonus" in action and action.get("damage")
    ]


def add(first: Distribution, second: Distribution) -> Distribution:
    total: Distribution = defaultdict(float)
    for a, p in first.items():
        for b, q in second.items():
            total[a + b] += p * q
    return total


def roll(dice: str, critical: bool) -> Distribution:
    found = re.fullmatch(r"(?:(\d+)d(\d+))?([+-]?\d+)?", dice)
    assert found
    count, sides, flat = (int(part or 0) for part in found.groups())
    total = {flat: 1.0}
    for _ in range(count * (2 if critical else 1)):
        total = add(total, dict.fromkeys(range(1, sides + 1), 1 / sides))
    return total


def taken(amount: int, kind: str, magical: bool, target: Json) -> int:
    def listed(key: str) -> bool:
        return any(
            kind in entry and not (magical and "nonmagical" in entry) for entry in target[key]
        )

    amount = 0 if listed("damage_immunities") else max(amount, 0)
    amount = amount // 2 if listed("damage_resistances") else amount
    return amount * 2 if listed("damage_vulnerabilities") else amount


def by_the_book(monster: Json, attack: Json, target: Json) -> Distribution:
    """The damage of one attack, worked out from the stat blocks alone."""
    traits = " ".join(trait["desc"] for trait in monster.get("special_abilities", []))
    magical = "attacks are magical" in traits or "Spell Attack" in attack["desc"]
    hits = sum(
        face + attack["attack_bonus"] >= target["armor_class"][0]["value"] for face in range(2, 20)
    )
    result: Distribution = defaultdict(float, {0: (19 - hits) / 20})
    for critical, chance in [(False, hits / 20), (True, 1 / 20)]:
        total = {0: chance}
        for part in attack["damage"]:
            dealt: Distribution = defaultdict(float)
            for amount, p in roll(part["damage_dice"], critical).items():
                dealt[taken(amount, part["damage_type"]["index"], magical, target)] += p
            total = add(total, dealt)
        for amount, p in total.items():
            result[amount] += p
    return result


def check_attack_odds(fracas: Fracas, pack: Path, monsters: list[Json]) -> None:
    targets = [monster for monster in monsters if monster["index"] in TARGETS]
    require(len(targets) == len(TARGETS), "a target is missing")
    gaps = []
    for monster in monsters:
        attacks = attacks_of(monster)
        if len(attacks) != 1 or not PLAIN_HIT.search(attacks[0]["desc"]):
            continue
        for target in targets:
            pair = name_of(monster), name_of(target)
            odds = fracas.run(
                "odds", "--pack", pack, "--swing", *pair, "--set", f"{pair[1]}.max_hp=1000"
            )
            gaps.append((largest_gap(lost(odds), by_the_book(monster, attacks[0], target)), pair))
    gap, pair = max(gaps)
    within(f"the worst of {len(gaps)} plain attacks, {pair}", gap, 1e-9)


def check_srd(fracas: Fracas, data: Path) -> None:
    source = data / "srd5e" / "5e-SRD-Monsters.json"
    monsters = json.loads(source.read_text())
    pack, report = fracas.import_pack("srd5e", source)
    require(report["creatures"] == len(monsters), "some monsters were not imported")
    claim = f"{report['whole_creatures']} of the {len(monsters)}"
    manual = (Path(__file__).parent.parent / "docs" / "importing.md").read_text()
    require(claim in manual, f"docs/importing.md should say that {claim} come over whole")

    fighters = [name_of(monster) for monster in monsters if attacks_of(monster)]
    for name in fighters:
        events = fracas.run("fight", pack, name, "troll", "--seed", "1", "--max-rounds", "50")[
            "events"
        ]
        faults = [event for event in events if event["event"] == "fault"]
        require(not faults, f"{name} against a troll: {faults[:1]}")
    print(f"{len(fighters)} monsters fought a troll with no fault")

    for sides in [("owlbear", "2xogre"), ("adult_red_dragon", "4xtroll")]:
        sim = fracas.run("sim", pack, *sides, "-n", "2000", "--seed", "1")
        require(sim["draws"] == 0, f"{sides} did not end")
        print(f"{' against '.join(sides)}: wins {sim['sides'][0]['win_rate']:.1%}")
    fights = [
        fracas.run("fight", pack, "adult_red_dragon", "4xtroll", "--seed", str(seed))
        for seed in range(10)
    ]
    events = [event for fight in fights for event in fight["events"]]
    for kind, sign in [
        ("action_committed", "fire_breath"),
        ("affect_expired", "recharge_5"),
        ("healed", "troll"),
    ]:
        require(
            any(event["event"] == kind and sign in json.dumps(event) for event in events),
            f"no {kind} of {sign}",
        )

    check_attack_odds(fracas, pack, monsters)


def main() -> None:
    program, data = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        fracas = Fracas(program, Path(scratch))
        check_telos(fracas, Path(data))
        check_srd(fracas, Path(data))


if __name__ == "__main__":
    main()
