use fracas_compiler::{Options, Overlay, compile};
use fracas_ir::listing;

use crate::support::{ARENA, Folder};

const TOP: &str = "\
pack: top
version: 1.2.0
depends: [arena.yaml]
license: CC-BY-4.0
attribution: The Example Guild
check_defs:
  resist: {dice: 1d20, vs: 12, subject: target}
affect_defs:
  weak: {duration: 2s, modifiers: [{attr: might, value: -2}]}
ability_defs:
  curse:
    target: enemy
    cooldown: 2 rounds
    on_resolve:
      - {op: deal_damage, amount: 2d6 + 2 * 3, area: enemies, limit: 2}
      - op: either
        if: {op: check, check: resist}
        else: {op: apply_affect, affect: weak}
creature_defs:
  orc: {extends: orc, abilities: [curse], meta: {sprite: orc.png}}
";

#[test]
fn contents_and_definitions_are_shown_from_source_and_from_a_compiled_file() {
    let folder = Folder::new().with("arena.yaml", ARENA).with("top.yaml", TOP);
    let hash =
        folder.run("build top.yaml -o top.frc --strip --json").exits(0).json()["hash"].clone();
    let lines = ["top.frc", "top.yaml orc", "top.yaml curse", "top.frc affect_defs.weak"];
    let shown = lines.map(|line| {
        format!(
            "$ fracas inspect {line}\n{}",
            folder.run(&format!("inspect {line}")).exits(0).stdout
        )
    });
    let shown = shown.join("\n").replace(hash.as_str().unwrap(), "HASH");
    insta::assert_snapshot!(shown);
}

#[test]
fn a_formula_is_listed_as_it_was_written() {
    for formula in [
        "(might + 1) * (hp - (might - hp.max)) / -might",
        "(might ^ hp) ^ hp ^ (-might)",
        "not (might or hp > 1) and (hp or might) or $target.is_dead()",
        "if(might, if(hp, 2, 3), clamp(hp, 1, min(might, 4))) + lookup(might, 5, 6)",
        "might * 2.25",
        "4d6ro<=2!kh3 + (might)d(hp)dl1 + 3dF>=1 + 2d8ro1 + range(1, hp) + chance(0.25)",
        "count_of(allies, has_tag(undead) and $actor.threat($target) > 2) + $round",
    ] {
        let ability = format!("{{target: enemy, on_resolve: {{op: heal, amount: '{formula}'}}}}");
        let sources =
            Overlay::new().with("p.yaml", format!("{ARENA}ability_defs: {{a: {ability}}}"));
        let compiled = compile(&sources, "p.yaml", Options::default());
        let (pack, _) = compiled.program().expect(formula);
        let amount = pack[pack.abilities[0].on_resolve[0]].formulas(pack)[0];
        assert_eq!(listing::formula(pack, amount), formula);
    }
}

#[test]
fn what_was_expanded_is_shown_with_its_template_and_its_row() {
    let pack = "\
pack: spells
ability_defs:
  salve: {params: {amount: , times: 2}, on_resolve: {op: heal, amount: <times> * <amount>}}
  cure_<id>: {for_each: cures.csv, extends: salve, with: {amount: <amount>}}
  pray_<n>: {for_each: {n: [1, 2]}, on_resolve: {op: call, ability: salve, with: {amount: <n>}}}
";
    let folder = Folder::new().with("p.yaml", pack).with("cures.csv", "id,amount\nlight,1d8 + 1\n");
    let shown = ["cure_light", "pray_2", "salve"].map(|name| {
        format!(
            "$ fracas inspect p.yaml {name}\n{}",
            folder.run(&format!("inspect p.yaml {name}")).exits(0).stdout
        )
    });
    insta::assert_snapshot!(shown.join("\n"));
    let found = &folder.run("inspect p.yaml cure_light --json").exits(0).json()["definitions"][0];
    assert_eq!(found["template"]["with"]["amount"], "1d8 + 1");
    assert_eq!(found["layers"][0]["row"]["line"], 2);
    assert_eq!(found["resolved"]["on_resolve"]["amount"], "2 * (1d8 + 1)");
    let contents = &folder.run("inspect p.yaml --json").exits(0).json()["contents"];
    assert_eq!(contents["templates"], serde_json::json!(["salve"]));
}

#[test]
fn a_named_formula_is_shown_with_its_calls_written_out() {
    let formulas = "formula_defs: {half: {params: [n], value: n / 2}, edge: {params: [n], value: half(n + might)}}";
    let folder = Folder::new().with("p.yaml", format!("{ARENA}{formulas}"));
    let found = &folder.run("inspect p.yaml edge --json").exits(0).json()["definitions"][0];
    assert_eq!(found["code"], "edge(n) = (n + might) / 2");
    let contents = folder.run("inspect p.yaml --json").exits(0).json();
    assert_eq!(contents["contents"]["formula_defs"], serde_json::json!(["edge", "half"]));
}
