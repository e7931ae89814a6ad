//! What a reaction adds to a swing, in instructions.

use crate::Outcome;
use crate::instructions::a_swing;
use crate::measure::{at_most, figure};

/// Each mage is hit by the same rolls, so the fights differ only in how the near hits are turned.
const WITHOUT: &str = "
pack: shields
rules: {default_profile: melee}
attribute_defs: {ac: 12, max_hp: 200, max_slots: 1000}
pool_defs: {hp: {max_attr: max_hp, vital: true}, slots: {max_attr: max_slots}}
combat_profile_defs:
  melee:
    to_hit: {tags: [attack], dice: 1d20, bonus: 4, vs: $target.ac}
  passive: {auto_attack: never}
creature_defs:
  orc: {weapon: {dice: 1d12}}
  mage: {combat_profile: passive}
  armoured: {extends: mage, attributes: {ac: 17}}
";

const SHIELDS: &str = "
  by_data:
    extends: mage
    on_reaction:
      AfterRoll:
        against: self
        when: $check.has_tag(attack) and $check.margin >= 0 and $check.margin < 5
        costs: [{resource: slots, amount: 1}]
        ops: {op: adjust, dc: 5}
  by_script:
    extends: mage
    on_reaction_lua:
      AfterRoll: |
        local is_near = ev.tags.attack and ev.total >= ev.dc and ev.total < ev.dc + 5
        if is_near and rx:consume_resource('slots', 1) then rx:modify('ac', 5) end
";

pub fn shields() -> Outcome {
    let folder = tempfile::tempdir()?;
    let cost = |pack: &str, mage| -> Outcome<f64> {
        let path = folder.path().join("shields.yaml");
        std::fs::write(&path, pack)?;
        a_swing(&path.to_string_lossy(), ["orc", mage], 200)
    };
    let with = [WITHOUT, SHIELDS].concat();
    let (plain, unheld) = (cost(WITHOUT, "armoured")?, cost(&with, "armoured")?);
    let (data, script) = (cost(&with, "by_data")? - unheld, cost(&with, "by_script")? - unheld);
    figure("a swing, in a pack with no reactions", plain, "instructions");
    figure("  in a pack with reactions that nobody has", unheld, "instructions");
    figure("a Shield as data adds", data, "instructions");
    figure("a Shield in Lua adds", script, "instructions");
    at_most("  data against Lua", data / script, "times", 0.1);
    Ok(())
}
