# Whose blow and whose kill it is, who strikes back, and what is remembered of a source.
pack: credit
depends: [./arena]
rules: {spawn_protection: 0}
attribute_defs: {max_nerve: 4, power: 1}
pool_defs:
  nerve: {max_attr: max_nerve, on_depleted: [{op: deal_damage, amount: $depletion.overflow, type: echo}, {op: apply_affect, affect: dread}]}
  ward: {absorb: true, on_depleted: {op: set_attribute, attr: note, amount: $depletion.overflow}}
  glass: {absorb: true, on_depleted: {op: kill}}
damage_type_defs:
  echo: {resist: {all: $source.power}}
affect_defs:
  dread: {}
  faint: {on_event: {OnApplyAffect: {op: if, when: has_affect(dread), then: {op: kill}}}}
  rot: {on_event: {OnHealed: {op: deal_damage, amount: 5}}}
  scripted_rot: {on_event_lua: {OnHealed: "self:damage{amount = 5}"}}
  gnaw: {tick_every: 1, on_tick: {op: deal_damage, amount: 6, resource: nerve}}
  brief: {duration: 9}
  haunt:
    tick_every: 4
    on_tick:
      op: set_attribute
      attr: note
      amount: >-
        $source.threat($actor) + 10 * $source.is_targeting($actor) + 100 * is_targeting($source)
        + 1000 * $source.remaining(brief)
  scripted_haunt: {tick_every: 4, on_tick: {op: lua, code: 'self:modify_resource("mana", -ctx.source:attr("power"))'}}
ability_defs:
  puff: {harmful: true, on_resolve: {op: deal_damage, area: enemies, amount: 0}}
  martyr: {harmful: true, on_resolve: [{op: deal_damage, area: enemies, amount: 1}, {op: kill}]}
creature_defs:
  leech: {on_event: {OnHit: {op: modify_attribute, attr: tally, amount: 1}}}
scenario_defs:
  the applier has the threat and the OnHit of a handler's blow, a script's too:
    cast: {a: {creature: leech, team: red}, b: brute}
    steps:
      - affect: {actor: a, target: b, affect: rot}
      - affect: {actor: a, target: b, affect: scripted_rot}
      - write: {actor: b, pools: {hp: 20}}
      - run: {actor: b, ops: {op: heal, amount: 1}}
      - expect: [$b.hp == 11, $b.threat($a) == 10, $a.tally == 2]
  with no applier the blow is nobody's:
    cast: {b: leech}
    steps:
      - affect: {target: b, affect: rot}
      - write: {actor: b, pools: {hp: 1}}
      - run: {actor: b, ops: {op: heal, amount: 1}}
      - events: [died]
      - no_events: [{event: damage, actor: b}, {event: died, actor: b}]
  a kill by a handler that on_depleted sets off is the attacker's:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: b, affect: faint}
      - damage: {actor: a, target: b, amount: 4, resource: nerve}
      - events: [{event: died, actor: a, target: b}]
  what spills from a dead source's tick reads that source as it was:
    cast: {a: {creature: brute, attributes: {power: 3}}, b: brute}
    steps:
      - affect: {actor: a, target: b, affect: gnaw}
      - write: {actor: a, attributes: {power: 9}, pools: {hp: 0}}
      - advance: 1
      - expect: $b.hp == 30 - 2 * 3
  a dead source keeps its ties to the bearer, and its clock stands still:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - attack: {actor: a, target: b}
      - damage: {actor: b, target: a, amount: 7}
      - affect: {target: a, affect: brief}
      - affect: {actor: a, target: b, affect: haunt}
      - write: {actor: a, pools: {hp: 0}}
      - advance: 4
      - expect: $b.note == 9117
  a script reads a dead source as a formula does:
    cast: {a: {creature: brute, attributes: {power: 3}}, b: brute}
    steps:
      - affect: {actor: a, target: b, affect: scripted_haunt}
      - write: {actor: a, attributes: {power: 5}}
      - advance: 4
      - expect: $b.mana == 10 - 5
      - write: {actor: a, pools: {hp: 0}}
      - advance: 4
      - expect: $b.mana == 10 - 5 - 3
  a ward's hook knows what went past it:
    cast: {b: brute}
    steps:
      - write: {actor: b, pools: {ward: 2}}
      - damage: {target: b, amount: 9}
      - expect: [$b.note == 7, $b.hp == 23]
  a ward that kills as it breaks ends the victim's part in the blow:
    cast: {a: leech, p: {creature: brute, player: true}}
    steps:
      - write: {actor: p, pools: {glass: 1, ward: 1}}
      - damage: {actor: a, target: p, amount: 99}
      - no_events: [{event: depleted, pool: ward}, {event: depleted, pool: hp}]
      - expect: [$p.deaths() == 1, $a.tally == 1]
  a blow for nothing is still answered:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - resolve: {actor: a, ability: puff}
      - expect: [$b.is_targeting($a), $a.is_targeting($b)]
  nobody attacks a user who has died:
    cast: {p: {creature: brute, player: true}, b: brute}
    steps:
      - resolve: {actor: p, ability: martyr}
      - expect: [$b.hp == 29, not $b.is_fighting()]
