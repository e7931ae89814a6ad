# Who is asked at a checkpoint and who answers, and the checkpoints of casts, turns and deaths.
pack: reactions
depends: [./arena]
attribute_defs: {max_wit: 0}
pool_defs:
  wit: {max_attr: max_wit, on_reaction: {AfterDamage: &count {by: anyone, ops: {op: modify_attribute, target: self, attr: tally, amount: 1}}}}
affect_defs:
  counting: {on_reaction: {AfterDamage: *count}}
  brief: {duration: 2, on_reaction: {AfterDamage: *count}}
  banner: {aura: {affect: counting, reaches: allies, radius: 1}}
  breathing: {on_reaction: {AfterDamage: {against: self, passive: true, ops: {op: modify_attribute, attr: note, amount: 1}}}}
  dear:
    on_reaction:
      AfterDamage:
        by: anyone
        costs: [{resource: mana, amount: $blow.amount}, {resource: mana, amount: 1.9}, {resource: hp, amount: 1}]
        ops: {op: modify_attribute, target: self, attr: tally, amount: 1}
  stunning: {on_reaction: {AfterDamage: {by: self, ops: {op: apply_affect, affect: stun}}}}
  teaching: {on_reaction: {AfterDamage: {against: self, ops: {op: apply_affect, affect: counting}}}}
  once:
    on_reaction:
      AfterDamage:
        - {against: self, ops: [{op: remove_affect, affect: once}, {op: modify_attribute, attr: tally, amount: 1}]}
        - {against: self, ops: {op: modify_attribute, attr: tally, amount: 10}}
  slow: {duration: 1, tick_every: 1, on_tick: {op: deal_damage, amount: 1}}
  near: {on_reaction: {AfterDamage: {against: ally, range: note, ops: {op: modify_attribute, target: self, attr: tally, amount: 1}}}}
  abjuring:
    on_reaction:
      BeforeCastCommit: {by: enemy, when: $cast.has_tag(spell), ops: {op: cancel}}
  stuttering: {on_reaction: {BeforeCastCommit: {by: self, ops: {op: cancel}}}}
  heckling: {on_reaction: {BeforeCastCommit: {by: enemy, ops: {op: interrupt, target: other}}}}
  smiting: {on_reaction: {BeforeCastCommit: {by: enemy, against: self, ops: {op: kill, target: other}}}}
  fleeting: {turns: 1, on_reaction: {AfterTurn: {by: self, ops: {op: modify_attribute, target: self, attr: tally, amount: 1}}}}
  suicidal: {on_event: {OnTurn: {op: kill}}}
  timing: {on_reaction: {AfterTurn: {by: enemy, ops: {op: modify_attribute, target: self, attr: tally, amount: 1}}}}
  glaring: {on_reaction: {BeforeTurn: {by: enemy, range: 2, ops: {op: apply_affect, target: other, affect: stun}}}}
  withering: {on_reaction: {BeforeTurn: {by: enemy, ops: [{op: modify_attribute, target: self, attr: tally, amount: 1}, {op: kill, target: other}]}}}
  ghoulish:
    on_reaction:
      AfterDeath:
        - {against: anyone, ops: {op: set_attribute, target: self, attr: note, amount: $depletion.overflow * 10 + $blow.has_tag(cut)}}
        - {by: self, against: enemy, ops: {op: modify_attribute, target: self, attr: tally, amount: 1}}
ability_defs:
  bolt: {target: enemy, tags: [spell], uses: 2, on_resolve: {op: deal_damage, amount: 5}}
  breath: {target: enemy, on_resolve: {op: deal_damage, amount: 3}}
  mend: {tags: [spell], on_resolve: {op: emit, name: mended}}
  stored: {on_resolve: [{op: read, value: 4, as: cast}, {op: set_attribute, attr: note, amount: $cast}]}
creature_defs:
  mage: {abilities: [bolt, breath, mend]}
scenario_defs:
  an onlooker hears in the room that it is in:
    cast: {a: brute, b: brute, c: brute}
    steps:
      - affect: {target: c, affect: counting}
      - move: {actor: c, room: cave}
      - swing: {actor: a, target: b}
      - expect: $c.tally == 0
      - move: {actor: a, room: cave}
      - move: {actor: b, room: cave}
      - swing: {actor: a, target: b}
      - expect: $c.tally == 1
  a source in another room is not asked:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: a, affect: counting}
      - affect: {actor: a, target: b, affect: slow}
      - move: {actor: a, room: cave}
      - advance: 1
      - expect: [$b.hp == 29, $a.tally == 0]
  a reaction comes and goes with its affect, its aura and its pool:
    cast: {a: brute, b: brute, c: {creature: brute, team: red, at: [0, 0]}, d: {creature: brute, team: red, at: [5, 0]}}
    steps:
      - affect: {target: c, affect: brief}
      - swing: {actor: a, target: b}
      - advance: 2
      - swing: {actor: a, target: b}
      - expect: $c.tally == 1
      - affect: {target: d, affect: banner}
      - move: {actor: c, at: [4, 0]}
      - swing: {actor: a, target: b}
      - move: {actor: c, at: [0, 0]}
      - swing: {actor: a, target: b}
      - expect: $c.tally == 2
      - write: {actor: c, attributes: {max_wit: 1}}
      - swing: {actor: a, target: b}
      - write: {actor: c, attributes: {max_wit: 0}}
      - swing: {actor: a, target: b}
      - expect: $c.tally == 3
  a player who has come back hears again:
    rules: {player_death: stay_dead}
    cast: {a: brute, b: brute, c: {creature: brute, player: true, attributes: {max_wit: 1}}}
    steps:
      - run: {actor: c, ops: {op: kill}}
      - swing: {actor: a, target: b}
      - respawn: {actor: c}
      - swing: {actor: a, target: b}
      - expect: $c.tally == 1
  one who strikes itself is asked once:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: counting}
      - damage: {actor: a, target: a, amount: 1}
      - expect: $a.tally == 1
  only passive reactions run for one who is held at 0:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: b, affect: clinging}
      - damage: {target: b, amount: 99}
      - affect: {target: b, affect: counting}
      - affect: {target: b, affect: breathing}
      - swing: {actor: a, target: b}
      - expect: [$b.tally == 0, $b.note == 1]
  a room may prevent reactions:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: b, affect: counting}
      - set_room: {room: start, prevents: [react]}
      - swing: {actor: a, target: b}
      - expect: $b.tally == 0
  costs read the checkpoint, are floored and summed, and are paid whole or not at all:
    cast: {a: brute, b: brute, c: brute}
    steps:
      - affect: {target: c, affect: dear}
      - damage: {actor: a, target: b, amount: 6}
      - expect: [$c.mana == 3, $c.hp == 29]
      - damage: {actor: a, target: b, amount: 3}
      - no_events: [reaction]
      - expect: [$c.mana == 3, $c.hp == 29, $c.tally == 1]
  one whom an earlier reaction stuns does not react:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: a, affect: stunning}
      - affect: {target: b, affect: counting}
      - swing: {actor: a, target: b}
      - expect: $b.tally == 0
  an affect that a reaction gives its reactor waits for the next checkpoint:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: b, affect: teaching}
      - swing: {actor: a, target: b}
      - expect: $b.tally == 0
      - swing: {actor: a, target: b}
      - expect: $b.tally == 1
  an affect that is removed finishes the reaction, and has no more:
    cast: {a: brute, b: brute}
    steps:
      - affect: {target: b, affect: once}
      - swing: {actor: a, target: b}
      - expect: $b.tally == 1
  range is the reactor's formula, and holds where there are no coordinates:
    cast: {a: {creature: brute, at: [3, 0]}, b: brute, c: {creature: brute, at: [0, 0], attributes: {note: 2}}}
    steps:
      - affect: {target: c, affect: near}
      - damage: {target: a, amount: 1}
      - damage: {target: b, amount: 1}
      - expect: $c.tally == 1
      - write: {actor: c, attributes: {note: 3}}
      - damage: {target: a, amount: 1}
      - expect: $c.tally == 2
  past 256 reactions of one entity there is a fault, and the blows go on:
    cast: {a: brute, b: {creature: brute, attributes: {max_hp: 1000}}}
    steps:
      - affect: {target: b, affect: counting}
      - run: {actor: a, target: b, ops: {op: repeat, times: 300, ops: {op: deal_damage, amount: 1}}}
      - events: [fault]
      - expect: [$b.tally == 256, $b.hp == 700]

  a counter tells a spell from another cast, which spends no use:
    cast: {a: {creature: mage, team: red}, b: brute}
    steps:
      - affect: {target: b, affect: abjuring}
      - use: {actor: a, ability: bolt, target: b}
      - events: [{event: reaction, cancelled: true}, {event: action_cancelled, reason: countered}]
      - use: {actor: a, ability: mend}
      - no_events: [custom]
      - use: {actor: a, ability: breath, target: b}
      - expect: [$b.hp == 27, $a.uses(bolt) == 2]
  a stored value may be called cast:
    cast: {a: mage}
    steps:
      - resolve: {actor: a, ability: stored}
      - expect: $a.note == 4
  the caster is asked too, and its cancel ends the checkpoint:
    cast: {a: {creature: mage, team: red}, b: brute}
    steps:
      - affect: {target: a, affect: stuttering}
      - affect: {target: b, affect: abjuring}
      - use: {actor: a, ability: bolt, target: b}
      - no_events: [{event: reaction, actor: b}]
      - expect: $b.hp == 30
  a cast ends once when a reaction interrupts or kills the caster:
    cast: {a: {creature: mage, team: red}, b: brute}
    steps:
      - affect: {target: b, affect: heckling}
      - use: {actor: a, ability: bolt, target: b}
      - events: [{event: action_cancelled, reason: interrupted}]
      - no_events: [action_committed]
      - remove_affect: {target: b, affect: heckling}
      - affect: {target: b, affect: smiting}
      - use: {actor: a, ability: bolt, target: b}
      - no_events: [action_committed]
      - expect: [$a.is_dead(), $b.hp == 30]
  BeforeTurn comes before the fighter acts, for an onlooker in range:
    cast:
      a: {creature: brute, team: red, at: [0, 0]}
      b: {creature: brute, at: [1, 0]}
      c: {creature: brute, at: [3, 0]}
    steps:
      - attack: {actor: a, target: b}
      - affect: {target: c, affect: glaring}
      - advance: 1 round
      - events: [{event: swing, actor: a}]
      - move: {actor: c, at: [2, 0]}
      - advance: 1 round
      - events: [{event: reaction, checkpoint: BeforeTurn}]
      - no_events: [{event: swing, actor: a}]
  BeforeTurn ends with the fighter's life:
    rules: {turns: manual}
    cast: {a: {creature: brute, team: red}, b: brute, c: brute}
    steps:
      - attack: {actor: a, target: b}
      - affect: {target: b, affect: withering}
      - affect: {target: c, affect: withering}
      - next_turn
      - expect: [$a.is_dead(), $b.tally == 1, $c.tally == 0]
  BeforeTurn is not asked for one who died in OnTurn:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - attack: {actor: a, target: b}
      - affect: {target: a, affect: suicidal}
      - affect: {target: b, affect: withering}
      - advance: 1 round
      - expect: [$a.is_dead(), $b.tally == 0]
  AfterTurn comes before turns are counted:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - attack: {actor: a, target: b}
      - affect: {target: a, affect: fleeting}
      - advance: 2 rounds
      - expect: [$a.tally == 1, not $a.has_affect(fleeting)]
  AfterTurn follows the turn of one who is stunned, but not of one who died in it:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - attack: {actor: a, target: b}
      - affect: {target: b, affect: timing}
      - affect: {target: a, affect: stun}
      - advance: 1 round
      - affect: {target: a, affect: suicidal}
      - advance: 1 round
      - expect: [$a.is_dead(), $b.tally == 1]
  AfterTurn comes as a manual turn is closed:
    rules: {turns: manual}
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - attack: {actor: a, target: b}
      - affect: {target: b, affect: timing}
      - next_turn
      - expect: $b.tally == 0
      - next_turn
      - expect: $b.tally == 1
  AfterDeath reads the blow, and the dead are not asked:
    cast: {a: {creature: brute, team: red}, b: {creature: brute, attributes: {max_hp: 1}}}
    steps:
      - affect: {target: a, affect: ghoulish}
      - affect: {target: b, affect: ghoulish}
      - swing: {actor: a, target: b}
      - expect: [$a.note == 21, $a.tally == 1, $b.note == 0]
