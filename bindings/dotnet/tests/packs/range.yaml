pack: range
rules: {facts: {cover: 0}}
attribute_defs: {max_hp: 50, might: 0}
pool_defs: {hp: {max_attr: max_hp, vital: true}}
affect_defs:
  marked: {stacking: ignore}
  wet:
  shell: {absorbs: 3}
  wary: {on_reaction: {OnDamageTaken: {name: dodge, against: self, ask: true, ops: {op: cancel}}}}
ability_defs:
  shot: {target: enemy, on_resolve: {op: deal_damage, amount: 10 - $facts.cover}}
  cone: {cast_time: $facts.cover, on_resolve: {op: deal_damage, area: enemies, amount: 1}}
  hail:
    target: point
    uses: 2
    cooldown: 9
    channel: {duration: 4}
    on_resolve: {op: field, affect: wet, reaches: all, radius: 2}
  mend: {costs: [{charges: 1}], on_resolve: {op: heal, amount: $item.power}}
  count:
    shared_cooldowns: {gcd: 3}
    on_resolve: {op: lua, code: "for i = 1, 5000 do end"}
item_defs:
  sword: {slot: wield, values: {plus: 1d3}, modifiers: [{attr: might, value: $item.plus}]}
  wand: {name: baguette d'été, meta: {icon: 7}, charges: 3, values: {power: 2}, abilities: [mend]}
  orb:
creature_defs:
  archer: {tags: [human], abilities: [shot, cone, hail, count]}
scenario_defs:
  the engine applies these:
    cast: {ann: archer}
    steps:
      - affect: {target: ann, affect: marked, took: true}
      - affect: {target: ann, affect: wary, took: true}
      - affect: {target: ann, affect: shell, took: true}
