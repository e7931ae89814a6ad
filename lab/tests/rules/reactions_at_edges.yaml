# Reactions where a fight has just ended, a party is far away, a number is out of bounds or a script calls for them.
pack: reactions_at_edges
depends: [./arena]
combat_profile_defs:
  sure: {to_hit: {dice: 1d2, vs: -5}}
affect_defs:
  mourning:
    on_reaction:
      AfterDeath:
        - {against: enemy, ops: &tally {op: modify_attribute, target: self, attr: tally, amount: 1}}
        - {against: ally, ops: &note {op: modify_attribute, target: self, attr: note, amount: 1}}
  gloating: {on_reaction_lua: {AfterDeath: 'self:send(tostring(ev.target:is_enemy()))'}}
  winded:
    on_reaction:
      AfterTurn:
        - {by: self, against: enemy, ops: *tally}
        - {by: self, against: ally, ops: *note}
  prickly: {on_reaction: {AfterDamage: {by: enemy, against: self, range: 1, ops: *tally}}}
  poison: {duration: 3, tick_every: 1, on_tick: {op: deal_damage, amount: 1}}
  inverting: {on_reaction: {BeforeDamage: {by: self, ops: {op: adjust, mult: -1}}}}
  guarded: {on_reaction_lua: {OnDamageTaken: 'self:call("soften", self)'}}
  sweeping: {on_reaction: {BeforeDamage: {by: self, ops: {op: add_damage, amount: 1, area: enemies}}}}
  film: {absorbs: 0.5, absorbs_when: $blow.has_tag(cut), on_expire: *tally}
ability_defs:
  soften: {on_resolve: {op: adjust, amount: -2}}
  press: {target: enemy, on_resolve: {op: deal_damage, amount: $check.margin}}
creature_defs:
  fencer: {combat_profile: sure, weapon: {dice: 0, on_hit: {op: lua, code: 'self:call("press", ctx.target)'}}}
scenario_defs:
  a slain teammate is an enemy to those who were fighting it, and an ally to the rest:
    cast: {a: brute, b: brute, c: brute, d: brute}
    steps:
      - affect: {target: a, affect: mourning}
      - affect: {target: a, affect: gloating}
      - affect: {target: c, affect: mourning}
      - affect: {target: d, affect: mourning}
      - attack: {actor: a, target: b}
      - attack: {actor: c, target: b}
      - damage: {actor: a, target: b, amount: 99}
      - events: [{event: message, text: 'true'}]
      - expect: [$a.tally == 1, $a.note == 0, $c.tally == 1, $c.note == 0, $d.tally == 0, $d.note == 1]
  AfterTurn is against an enemy when the turn has slain a teammate:
    cast: {a: brute, b: {creature: brute, attributes: {max_hp: 1}}}
    steps:
      - affect: {target: a, affect: winded}
      - attack: {actor: a, target: b}
      - advance: 1 round
      - expect: [$b.is_dead(), $a.tally == 1, $a.note == 0]
  a manual turn keeps the opponent that it has left:
    rules: {turns: manual}
    cast: &two_fights
      a: {creature: brute, team: red}
      b: {creature: brute, attributes: {max_hp: 1}}
      c: {creature: brute, team: red, room: yard}
      d: {creature: brute, room: yard}
    steps:
      - affect: {target: a, affect: winded}
      - attack: {actor: a, target: b}
      - attack: {actor: c, target: d}
      - next_turn
      - disengage: {actor: a}
      - next_turn
      - expect: $a.tally == 1
  a manual turn keeps an opponent that has gone, whoever comes meanwhile:
    rules: {turns: manual}
    cast: *two_fights
    steps:
      - affect: {target: a, affect: winded}
      - run: {actor: b, target: b, ops: {op: summon, creature: brute}}
      - run: {actor: a, target: a, ops: {op: set_target, area: enemies, where: $target.max_hp > 1}}
      - attack: {actor: c, target: d}
      - next_turn
      - run: {actor: a, target: a, ops: {op: kill, area: enemies, where: $target.max_hp > 1}}
      - run: {actor: a, target: a, ops: {op: summon, creature: brute}}
      - next_turn
      - events: [{event: reaction, actor: a, target: 'brute#1'}]
      - expect: [$a.tally == 1, $a.note == 0]
  a party in another room is out of range:
    cast: {a: {creature: brute, team: red, at: [0, 0]}, b: {creature: brute, at: [0, 1]}}
    steps:
      - affect: {target: b, affect: prickly}
      - affect: {actor: a, target: b, affect: poison}
      - advance: 1
      - teleport: {actor: a, room: far, at: [0, 0]}
      - advance: 1
      - expect: [$b.hp == 28, $b.tally == 1]
  an area does not repeat an added part:
    cast: {a: {creature: brute, team: red}, b: brute, c: brute}
    steps:
      - affect: {target: a, affect: sweeping}
      - damage: {actor: a, target: b, amount: 5}
      - expect: [$b.hp == 24, $c.hp == 30]
  a negative mult leaves a blow of 0:
    cast: &two {a: {creature: brute, team: red}, b: brute}
    steps:
      - affect: {target: a, affect: inverting}
      - damage: {actor: a, target: b, amount: 5}
      - events: [{event: damage, raw: 0}]
      - expect: $b.hp == 30
  an ability that only a reaction's script calls may adjust:
    cast: *two
    steps:
      - affect: {target: b, affect: guarded}
      - damage: {target: b, amount: 5}
      - expect: $b.hp == 27
  an ability that a weapon's script calls reads the roll to hit:
    cast: {a: {creature: fencer, team: red}, b: brute}
    steps:
      - rolls: [1, 2, 1]
      - swing: {actor: a, target: b}
      - swing: {actor: a, target: b}
      - swing: {actor: a, target: b}
      - expect: $b.hp == 30 - 6 - 7 - 6
  a ward of size 0 is used up by the first blow that comes to it:
    cast: *two
    steps:
      - affect: {target: b, affect: film}
      - damage: {target: b, amount: 5}
      - expect: $b.has_affect(film)
      - swing: {actor: a, target: b}
      - expect: [not $b.has_affect(film), $b.hp == 22, $b.tally == 1]
