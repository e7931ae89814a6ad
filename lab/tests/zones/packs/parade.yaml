# Auras and fields that overlap, interrupt and kill, with handlers for every coming and going.
pack: parade
rules: {pulse: 1s, round: 2, ties: random, spawn_protection: 3, corpse_decay: 4}

attribute_defs: {max_hp: 40, guard: 0, charm: 1, combat_order: 0}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
affect_defs:
  hale: {absorbs: 2, modifiers: [{attr: max_hp, value: 5 + $source.charm, group: vigour}]}
  banner: {aura: {affect: hale, reaches: allies, radius: 1}}
  anthem: {concentration: true, stacking: strongest, aura: {affect: hale, reaches: all, radius: $magnitude}}
  wet: {harmful: false, on_event: {OnMove: {op: modify_attribute, attr: guard, amount: 1}}}
  mist: {duration: 5, aura: {affect: wet, reaches: enemies, radius: 1d2 - 1}}
  scorched: {category: fire, tick_every: 2, on_tick: {op: deal_damage, amount: 3 * $source.charm}}
  inferno: {turns: 3, aura: {affect: scorched, reaches: enemies}, on_expire: {op: call, ability: ignite}}
  dazed: {prevents: [act]}
  glare: {duration: 3, aura: {affect: dazed, reaches: enemies, radius: 0}}
  fireproof: {duration: 4, grants_immunity: [fire]}
ability_defs:
  ignite: {target: any, cast_time: 2, on_resolve: {op: field, affect: scorched, reaches: all, radius: 1, duration: 5, group: sky}}
  rain: {on_resolve: {op: field, affect: wet, reaches: all, group: sky}}
  hallow: {target: any, on_resolve: {op: field, affect: hale, reaches: allies, radius: 1, duration: 9}}
  sing: {cast_time: 1, on_resolve: {op: apply_affect, area: allies, order: random, limit: 2, affect: anthem}}
  conjure: {on_resolve: {op: summon, creature: wisp, duration: 4}}
item_defs:
  standard: {slot: back, equip_affects: [banner]}
creature_defs:
  wisp:
    attributes: {max_hp: 3}
    affects: [mist]
    on_event: {OnSpawn: {op: call, ability: hallow}, OnDeath: {op: call, ability: ignite}}
  knight:
    attributes: {charm: 2}
    weapon: {dice: 1d8}
    equipment: [standard]
    abilities: [sing, hallow]
    on_event: {OnLeaveCombat: {op: apply_affect, affect: fireproof}, OnHit: {op: chance, p: 20%, then: {op: apply_affect, affect: glare}}}
  witch:
    weapon: {dice: 1d4}
    abilities: [ignite, rain, conjure]
    tactics: [{use: conjure, when: $round == 1}]
    on_event: {OnRoundStart: {op: chance, p: 20%, then: {op: apply_affect, affect: inferno}}}
