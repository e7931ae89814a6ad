use crate::support::fracas;

#[test]
fn every_built_in_pack_is_clean_and_passes_its_scenarios() {
    for pack in fracas_packs::names() {
        fracas(&format!("check {pack} --deny-warnings")).exits(0);
        fracas(&format!("test {pack}")).exits(0).prints("ok ");
    }
}

#[test]
fn the_fight_that_each_built_in_pack_suggests_raises_no_fault() {
    for pack in fracas_packs::names() {
        let files = fracas_packs::files(pack).unwrap();
        let (_, manifest) = files.iter().find(|(path, _)| path == "pack.yaml").unwrap();
        let manifest = std::str::from_utf8(manifest).unwrap();
        let (_, suggested) = manifest.split_once("Try: fracas ").expect(pack);
        let run = fracas(suggested.lines().next().unwrap()).exits(0);
        assert!(!run.stdout.contains("Fault"), "{run:?}");
    }
}

#[test]
fn built_in_fights_end_with_a_winner() {
    for fight in [
        "d20 knight,mage ogre,3xgoblin",
        "diku warrior troll",
        "platformer player skeleton",
        "skills hero 3xzombie",
        "windup archer wizard",
    ] {
        let sim = fracas(&format!("sim {fight} -n 20 --seed 1 --json")).exits(0).json();
        assert_eq!(sim["draws"], 0, "{fight}");
    }
}

#[test]
fn a_battle_of_160_is_no_runaway() {
    let sim = fracas("sim d20 80xmage 80xtroll -n 2 --json").exits(0);
    assert_eq!((&sim.json()["faults"], sim.stderr.as_str()), (&serde_json::json!({}), ""));
}

#[test]
fn a_two_second_sword_lands_every_two_seconds() {
    let fight = fracas("fight windup swordsman dummy --json").exits(0).json();
    let swings =
        fight["events"].as_array().unwrap().iter().filter(|event| event["event"] == "swing");
    let millis: Vec<_> =
        swings.take(3).map(|swing| swing["pulse"].as_u64().unwrap() * 125).collect();
    assert_eq!(millis, [2_000, 4_000, 6_000]);
    let told = fracas("fight windup swordsman dummy").prints("2s  The swordsman's sword hits");
    assert!(!told.stdout.contains("Round"));
}
