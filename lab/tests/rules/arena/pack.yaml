# What every rules pack stands on. A brute always hits for 3; `note` and `tally` record what happened.
pack: arena
rules: {default_profile: plain}
attribute_defs: {max_hp: 30, max_mana: 10, note: 0, tally: 0, attacks: 1, combat_order: 0}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
  mana: {max_attr: max_mana}
damage_type_defs: {cut: {}, burn: {}}
combat_profile_defs: {plain: {}}
affect_defs:
  stun: {prevents: [act]}
  root: {prevents: [move]}
  clinging: {suspends_death: true, duration: 100}
  glow: {}
creature_defs:
  brute: {weapon: {dice: 3, type: cut}}
