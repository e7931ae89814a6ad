pack: reactions_to_blows
depends: [./arena]
attribute_defs: {soak_cut: 0, invulnerability: 0, crit_dice: 2}
pool_defs:
  shell:
    absorb: true
    on_reaction:
      OnDamageTaken:
        - {against: self, ops: {op: set_resource, target: self, resource: shell, amount: 0}}
        - {against: self, ops: {op: adjust, amount: -2}}
damage_type_defs: {dread: {target_resource: mana}}
combat_profile_defs:
  keen: {to_hit: {dice: 1, bands: [{label: crit}]}}
affect_defs:
  fiery: {on_reaction: {BeforeDamage: {by: self, ops: {op: add_damage, amount: 4, type: burn}}}}
  ghastly: {on_reaction: {BeforeDamage: {by: self, ops: {op: add_damage, amount: 2, type: dread}}}}
  sneaky: {on_reaction: {BeforeDamage: {by: self, when: $swing.crit, ops: {op: add_damage, amount: 1d6}}}}
  raging: {on_reaction: {BeforeDamage: {by: self, ops: {op: adjust, amount: 2}}}}
  doubling: {on_reaction: {BeforeDamage: {by: self, ops: {op: adjust, mult: 2}}}}
  noting:
    on_reaction:
      BeforeDamage: {against: self, ops: {op: set_attribute, attr: note, amount: $blow.amount * 10 + $blow.has_tag(burn)}}
      AfterDamage: {against: self, ops: {op: set_attribute, attr: tally, amount: tally * 100 + $blow.amount}}
  sorting:
    on_reaction:
      BeforeDamage: {against: self, ops: {op: set_attribute, attr: note, amount: $blow.amount_of(burn) * 10 + $blow.amount_of(dread)}}
      AfterDamage: {against: self, ops: {op: set_attribute, attr: tally, amount: $blow.amount_of(cut) * 10 + $blow.amount_of(burn)}}
  hardening: {on_reaction: {BeforeDamage: {against: self, ops: {op: set_attribute, attr: soak_cut, amount: 2}}}}
  doomed: {on_reaction: {BeforeDamage: {against: self, ops: {op: kill}}}}
  padded: {on_reaction: {OnDamageTaken: {against: self, ops: {op: adjust, amount: -1.5}}}}
  stopping: {on_reaction: {OnDamageTaken: {against: self, ops: [{op: cancel}, {op: redirect, target: other}]}}}
  mirror: {on_reaction: {OnDamageTaken: {against: self, ops: {op: redirect, target: other}}}}
  loyal: {on_reaction: {OnDamageTaken: {against: ally, when: not $blow.has_tag(dread), ops: {op: redirect}}}}
  smouldering: {duration: 1, tick_every: 1, on_tick: {op: deal_damage, amount: 4}}
  bubble: {absorbs: 2}
  hasty: {on_reaction: {OnDamageTaken: {against: self, ops: {op: apply_affect, affect: bubble}}}}
  last_stand: {on_reaction: {AfterDamage: {against: self, when: hp == 0, ops: [{op: heal, amount: 1}, {op: remove_affect, affect: last_stand}]}}}
  thorny: {on_reaction: {AfterDamage: {against: self, passive: true, ops: {op: deal_damage, target: other, amount: $magnitude}}}}
  riposte: {on_reaction: {AfterDamage: {against: self, ops: {op: attack, target: other}}}}
creature_defs:
  assassin: {extends: brute, combat_profile: keen}
scenario_defs:
  a reaction reads each type's part of a blow, raw and then mitigated:
    cast: {a: brute, b: {creature: brute, attributes: {soak_cut: 1}}}
    steps:
      - affect: {target: a, affect: fiery}
      - affect: {target: a, affect: doubling}
      - affect: {target: b, affect: sorting}
      - swing: {actor: a, target: b}
      - expect: [$b.note == 80, $b.tally == 58]
  a later reaction sees the added part, its type and the mult:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: a, affect: fiery}
      - affect: {target: a, affect: doubling}
      - affect: {target: b, affect: noting}
      - swing: {actor: a, target: b}
      - expect: [$b.note == 141, $b.tally == 14, $b.hp == 16]
  an added part takes the critical of the swing:
    cast: {a: assassin, b: brute}
    steps:
      - affect: {target: a, affect: sneaky}
      - rolls: [2, 5]
      - swing: {actor: a, target: b}
      - events: [{event: damage, type: cut, raw: 10}]
  a part for another pool is another blow, with its own AfterDamage:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: a, affect: ghastly}
      - affect: {target: b, affect: noting}
      - swing: {actor: a, target: b}
      - expect: [$b.hp == 27, $b.mana == 8, $b.tally == 302]
  an amount is added to a main part that is no less than zero:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: a, affect: raging}
      - run: {actor: a, target: b, ops: {op: deal_damage, amount: -5}}
      - expect: $b.hp == 28
  armour that a reaction puts on meets the blow:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: b, affect: hardening}
      - swing: {actor: a, target: b}
      - expect: $b.hp == 29
  BeforeDamage comes before invulnerability, and AfterDamage is not asked for nothing:
    cast: {a: brute, b: {creature: brute, attributes: {invulnerability: 5, soak_cut: 9, tally: 1}}}
    steps:
      - affect: {target: b, affect: noting}
      - swing: {actor: a, target: b}
      - damage: {target: b, amount: 7}
      - expect: [$b.note == 70, $b.tally == 1, $b.hp == 30]
  a player who dies of a reaction does not take the blow on its return:
    rules: {spawn_protection: 0}
    cast: {a: brute, b: {creature: brute, player: true}}
    steps:
      - affect: {target: b, affect: doomed}
      - swing: {actor: a, target: b}
      - expect: [$b.deaths() == 1, $b.hp == 30]
  AfterDamage reads what the reactions left, floored:
    cast: {b: brute}
    steps:
      - affect: {target: b, affect: padded}
      - affect: {target: b, affect: noting}
      - damage: {target: b, amount: 7}
      - expect: [$b.tally == 5, $b.hp == 25]
  a cancel wins over a redirect:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: b, affect: stopping}
      - swing: {actor: a, target: b}
      - events: [{event: reaction, cancelled: true}]
      - expect: [$a.hp == 30, $b.hp == 30]
  a redirected blow is mitigated anew, and never goes back:
    cast: {a: {creature: brute, team: red}, b: {creature: brute, attributes: {soak_cut: 2}}, c: brute}
    steps:
      - affect: {target: b, affect: loyal}
      - affect: {target: c, affect: loyal}
      - swing: {actor: a, target: b}
      - events: [{event: reaction, actor: c, redirected_to: c}, {event: damage, actor: a, target: c}]
      - expect: [$b.hp == 30, $c.hp == 27]
  only what goes to that pool is redirected, and $damage counts it all:
    cast: {a: {creature: brute, team: red}, b: brute, c: brute}
    steps:
      - affect: {target: c, affect: loyal}
      - run:
          actor: a
          target: b
          ops:
            - {op: deal_damage, amount: 5, type: cut, plus: [{amount: 2, type: dread}, {amount: 1, type: burn}]}
            - {op: set_attribute, target: self, attr: note, amount: $damage}
      - expect: [$b.hp == 30, $b.mana == 8, $c.hp == 24, $c.mana == 10, $a.note == 8]
  a redirect to nobody fails, and the blow lands:
    cast: {b: brute}
    steps:
      - affect: {target: b, affect: mirror}
      - damage: {target: b, amount: 4}
      - expect: $b.hp == 26
  a blow that the gate refuses at its new victim is lost:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: b, affect: mirror}
      - affect: {actor: a, target: b, affect: smouldering}
      - run: {actor: a, ops: {op: kill}}
      - advance: 1
      - no_events: [damage]
      - expect: $b.hp == 30
  a ward that a reaction raises takes that blow:
    cast: {b: brute}
    steps:
      - affect: {target: b, affect: hasty}
      - damage: {target: b, amount: 5}
      - expect: $b.hp == 27
  AfterDamage may save from a deadly blow:
    cast: {b: brute}
    steps:
      - affect: {target: b, affect: last_stand}
      - damage: {target: b, amount: 99}
      - expect: $b.hp == 1
      - damage: {target: b, amount: 99}
      - expect: $b.is_dead()
  each dies once when a deadly blow is answered by another:
    cast: {a: {creature: brute, attributes: {max_hp: 1}}, b: {creature: brute, attributes: {max_hp: 1}}}
    steps:
      - affect: {target: a, affect: thorny}
      - affect: {target: b, affect: thorny}
      - swing: {actor: a, target: b}
      - expect: [$a.deaths() == 1, $b.deaths() == 1]
  the magnitude in a reaction is 1, and its blows are the bearer's:
    cast: {a: brute, b: brute, c: brute}
    steps:
      - affect: {actor: c, target: b, affect: thorny, magnitude: 5}
      - swing: {actor: a, target: b}
      - events: [{event: damage, actor: b, target: a, affect: thorny, applied: 1}]
  two ripostes answer each other once each:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - affect: {target: a, affect: riposte}
      - affect: {target: b, affect: riposte}
      - swing: {actor: a, target: b}
      - expect: [$a.hp == 27, $b.hp == 24]
  all of a pool's reactions run, though the first empties it:
    cast: {a: brute, b: brute}
    steps:
      - run: {actor: b, ops: {op: modify_resource, resource: shell, amount: 5}}
      - swing: {actor: a, target: b}
      - expect: $b.hp == 29
      - swing: {actor: a, target: b}
      - expect: $b.hp == 26
