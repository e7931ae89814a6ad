# One blow in several parts, wards, and mitigation as a formula.
pack: parts
depends: [./arena]
attribute_defs: {max_hp: {override: true, base: 100}, crit_dice: 1, crit_mult: 1, crit_strikes: 1, soak_cut: 0, soak_acid: 0, invulnerability: 0}
pool_defs:
  plate: {absorb: true, absorbs_when: $blow.has_tag(cut), on_depleted: {op: set_attribute, attr: note, amount: $depletion.amount * 100 + $depletion.applied}}
damage_type_defs:
  dread: {target_resource: mana}
  acid: {resist: {oily: 0.5}, mitigate: ($blow.raw - $blow.soak) * $blow.resist * $blow.taken}
  fumes: {resist: {all: resist(acid)}}
  bane: {mitigate: $blow.raw + 3}
combat_profile_defs:
  keen: {to_hit: {dice: 1, bands: [{label: crit}]}}
affect_defs:
  oiled: {tags: [oily]}
  raw: {damage_taken_mult: {all: 3}}
  counting: {on_event: {OnDamageTaken: {op: modify_attribute, attr: tally, amount: 1}}}
  shell: {absorbs: 6, on_expire: {op: set_attribute, attr: note, amount: hp}}
  brief: {absorbs: 50, duration: 1}
  film: {absorbs: 1}
  fireproof: {absorbs: 10, absorbs_when: $blow.has_tag(burn)}
  against_swings: {absorbs: 10, absorbs_when: $blow.has_tag(swing) and $source.note == 1}
  phoenix: {absorbs: 1, on_expire: {op: heal, amount: 7}}
  bomb: {absorbs: 1, harmful: false, on_expire: {op: kill}}
  stirring: {harmful: false, on_event: {OnDamageTaken: {op: set_attribute, attr: soak_cut, amount: 50}}}
  reading: {on_reaction: {BeforeDamage: {by: self, ops: {op: modify_attribute, target: self, attr: tally, amount: 1}}}}
item_defs:
  torch: {slot: wield, weapon: {dice: 5, type: cut, plus: [{amount: 4, type: burn}]}}
  ring: {slot: wield, weapon: {bonus: 1}}
creature_defs:
  knight: {equipment: [torch]}
  champion: {extends: knight, combat_profile: keen}
  newt: {weapon: {dice: 2, type: cut, plus: [{amount: 3, type: burn}]}, equipment: [ring]}
  turtle: {affects: [shell]}
scenario_defs:
  an attack op keeps the parts of the weapon, replaces them or clears them:
    cast: {a: {creature: knight, team: red}, b: brute}
    steps:
      - run: {actor: a, target: b, ops: {op: attack}}
      - expect: $b.hp == 91
      - run: {actor: a, target: b, ops: {op: attack, plus: [{amount: 1, type: burn}]}}
      - expect: $b.hp == 85
      - run: {actor: a, target: b, ops: {op: attack, plus: []}}
      - expect: $b.hp == 80
  a weapon with no dice takes its parts from the attack that gives them:
    cast: {a: newt, b: brute}
    steps:
      - swing: {actor: a, target: b}
      - events: [{event: damage, type: cut, applied: 3}, {event: damage, type: burn, applied: 3}]
  each strike of a critical has its own parts and its own BeforeDamage:
    cast: {a: {creature: champion, attributes: {crit_strikes: 3}}, b: brute}
    steps:
      - affect: {target: a, affect: reading}
      - affect: {target: b, affect: counting}
      - swing: {actor: a, target: b}
      - expect: [$b.hp == 73, $a.tally == 3, $b.tally == 3]
  a part of deal_damage may decline a critical that the main part takes:
    cast: {a: {creature: brute, attributes: {crit_mult: 2}}, b: brute}
    steps:
      - run:
          actor: a
          target: b
          ops:
            op: check
            check:
              dice: 1
              bands: [{label: crit, ops: {op: deal_damage, amount: 1, plus: [{amount: 10, type: burn}, {amount: 5, type: cut, critical: false}]}}]
      - expect: $b.hp == 100 - 2 - 20 - 5
  the resource of the op takes every part:
    cast: {a: brute}
    steps:
      - run: {actor: a, ops: {op: deal_damage, amount: 1, type: cut, resource: mana, plus: [{amount: 2, type: burn}]}}
      - expect: [$a.hp == 100, $a.mana == 7]
  a part for a pool that the victim lacks goes by, and the rest land:
    cast: {a: {creature: brute, attributes: {max_mana: 0}}}
    steps:
      - run: {actor: a, ops: {op: deal_damage, amount: 3, type: dread, plus: [{amount: 2, type: burn}]}}
      - no_events: [{event: damage, type: dread}]
      - expect: $a.hp == 98
  the pool of the main part is struck first, and every part is mitigated before that:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: stirring}
      - run: {actor: a, ops: {op: deal_damage, amount: 3, type: dread, plus: [{amount: 2, type: cut}]}}
      - events: [{event: damage, pool: mana}, {event: hurt, pool: mana}, {event: damage, pool: hp, applied: 2}]
  one blow in parts is one hurt, one death, and overflows in its last type:
    cast: {a: knight, b: {creature: brute, attributes: {max_hp: 3}}}
    steps:
      - swing: {actor: a, target: b}
      - events:
          - {event: damage, type: cut, applied: 3, overflow: 2}
          - {event: damage, type: burn, applied: 0, overflow: 4}
          - {event: pool_changed, from: 3, to: 0}
          - died
          - {event: hurt, amount: 3}

  a ward takes only from the types that pass:
    cast: {a: knight, b: brute}
    steps:
      - affect: {target: b, affect: fireproof}
      - swing: {actor: a, target: b}
      - events: [{event: damage, type: cut, absorbed: 0}, {event: damage, type: burn, absorbed: 4}]
      - expect: [$b.hp == 95, $b.absorbs(fireproof) == 6]
  an absorb pool is depleted by what came to it:
    cast: {a: knight, b: brute}
    steps:
      - write: {actor: b, pools: {plate: 2}}
      - swing: {actor: a, target: b}
      - expect: [$b.hp == 93, $b.note == 502]
  a ward sees the other tags of the blow, and its source:
    cast: {a: {creature: knight, attributes: {note: 1}}, b: brute, c: knight}
    steps:
      - affect: {actor: c, target: b, affect: against_swings}
      - swing: {actor: c, target: b}
      - damage: {actor: a, target: b, amount: 1}
      - swing: {actor: a, target: b}
      - expect: [$b.hp == 90, $b.absorbs(against_swings) == 1]
  a blow that a ward takes whole sets off no handler and no threat:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - affect: {target: b, affect: shell}
      - affect: {target: b, affect: counting}
      - damage: {actor: a, target: b, amount: 6}
      - events: [{event: affect_expired, affect: shell}]
      - expect: [$b.tally == 0, $b.threat($a) == 0, $b.hp == 100, $b.note == 100]
  an innate ward stays, empty:
    cast: {a: turtle}
    steps:
      - damage: {target: a, amount: 8}
      - damage: {target: a, amount: 8}
      - expect: [$a.has_affect(shell), $a.absorbs(shell) == 0, $a.hp == 90, $a.note == 0]
  a ward that heals as it breaks saves from a deadly blow:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: phoenix}
      - damage: {target: a, amount: 500}
      - expect: [$a.hp == 7, not $a.is_dead()]
  one that kills as it breaks does so once, and ends the blow:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: bomb}
      - affect: {target: a, affect: counting}
      - damage: {target: a, amount: 500}
      - expect: [$a.deaths() == 1, $a.tally == 0]
  a write and a blow that invulnerability ignores go by a ward:
    cast: {a: {creature: brute, attributes: {invulnerability: 5}}}
    steps:
      - affect: {target: a, affect: shell}
      - run: {actor: a, ops: {op: modify_resource, resource: hp, amount: -3}}
      - damage: {target: a, amount: 1}
      - damage: {target: a, amount: 1}
      - expect: [$a.hp == 97, $a.absorbs(shell) == 5]

  a formula is told as all resisted and none soaked:
    cast: {a: {creature: brute, attributes: {soak_acid: 4}}}
    steps:
      - affect: {target: a, affect: oiled}
      - damage: {target: a, amount: 11, type: acid}
      - events: [{event: damage, raw: 11, soaked: 0, resisted: 8, applied: 3}]
      - affect: {target: a, affect: raw}
      - damage: {target: a, amount: 11, type: acid}
      - events: [{event: damage, resisted: 1, applied: 10}]
  a formula is for its own type, once for all the parts of it:
    cast: {a: brute}
    steps:
      - run: {actor: a, ops: {op: deal_damage, amount: 1, type: bane, plus: [{amount: 1, type: cut}, {amount: 1, type: bane}]}}
      - expect: $a.hp == 100 - 5 - 1
  one type may resist as another does, and follows it:
    cast: {a: brute}
    steps:
      - expect: [$a.resist(acid) == 1, $a.resist(cut) == 1]
      - affect: {target: a, affect: oiled}
      - affect: {target: a, affect: raw}
      - expect: $a.resist(fumes) == 0.5
      - damage: {target: a, amount: 10, type: fumes}
      - expect: $a.hp == 85
  under down_each_step a blow with no type loses its fraction before the factors, as any other:
    rules: {damage_rounding: down_each_step}
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: a, affect: raw}
      - affect: {target: b, affect: raw}
      - damage: {target: a, amount: 7.5}
      - damage: {target: b, amount: 7.5, type: cut}
      - expect: [$a.hp == 79, $b.hp == 79]
  only a ward with nothing left is told as used up:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: phoenix}
      - affect: {target: a, affect: film}
      - affect: {target: a, affect: brief}
      - damage: {target: a, amount: 3}
      - events: [{event: affect_expired, affect: phoenix, used_up: true}, {event: affect_expired, affect: film, used_up: true}]
      - advance: 1
      - events: [{event: affect_expired, affect: brief}]
      - no_events: [{event: affect_expired, used_up: true}]
