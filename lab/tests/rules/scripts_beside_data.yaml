# Where a script and a reaction as data must agree, and where they do not.
pack: scripts_beside_data
depends: [./arena]
attribute_defs: {max_hp: {override: true, base: 100}}
check_defs: {luck: {dice: 1d20, vs: 10}}
# Nothing else in the pack has this word.
damage_type_defs: {gloom: {}}
affect_defs:
  poison: {duration: 3, tick_every: 1, on_tick: {op: deal_damage, amount: 5}}
  smiting: {on_reaction: {BeforeDamage: {by: self, ops: {op: call, ability: smite}}}}
  smiting_by_script: {on_reaction_lua: {BeforeDamage: 'self:call("smite", ev.target)'}}
  blocking: {on_reaction_lua: {OnDamageTaken: 'self:call("block", self)'}}
  lucky: {on_reaction_lua: {AfterRoll: 'self:call("second_try", self)'}}
  fickle: {on_reaction_lua: {OnDamageTaken: 'rx:replace_target(ev.affect_source) rx:replace_target(self)'}}
  gloating: {on_reaction_lua: {AfterDeath: 'self:send(`{ev.tags.cut} {ev.tags.gloom} {ev.tags.burn}`)'}}
  musing:
    on_reaction:
      AfterRoll:
        by: self
        ops:
          - {op: check, target: self, check: luck}
          - {op: lua, code: 'rx:modify("total", 1)'}
          - {op: adjust, total: 1}
          - {op: set_attribute, target: self, attr: note, amount: $check.total}
  bold:
    on_reaction:
      AfterRoll: {by: self, ops: [{op: attack, on_hit: {op: adjust, total: 5}}, {op: call, target: self, ability: read_total}]}
  fiery:
    on_reaction:
      BeforeDamage: {by: self, ops: [{op: attack, on_hit: {op: add_damage, amount: 1, type: burn}}, {op: call, target: self, ability: read_burn}]}
  bold_by_op:
    on_reaction:
      AfterRoll: {by: self, ops: {op: lua, code: 'rx:modify("total", 5) self:call("read_total", self)'}}
  fiery_by_op:
    on_reaction:
      BeforeDamage: {by: self, ops: {op: lua, code: 'rx:add_damage{amount = 1, type = "burn"} self:call("read_burn", self)'}}
  marked: {stacking: stack, duration: 50}
  recalling:
    tick_every: 1
    on_tick:
      op: lua
      code: |
        local it = ctx.source
        self:send(`{it:stacks("marked", it)} {it:remaining("marked", it)} {#it:enemies()} {#it:allies()} {it:is_enemy()}`)
ability_defs:
  read_total: {target: any, on_resolve: {op: set_attribute, attr: note, amount: $check.total}}
  read_burn: {target: any, on_resolve: {op: set_attribute, attr: tally, amount: $blow.has_tag(burn)}}
  smite: {target: any, on_resolve: {op: add_damage, amount: $other.note}}
  block: {target: any, on_resolve: {op: cancel}}
  second_try: {target: any, on_resolve: {op: reroll}}

scenario_defs:
  what a reaction calls has the party that acts as its other:
    cast: &two {a: {creature: brute, attributes: {note: 1}}, b: {creature: brute, attributes: {note: 30}}}
    steps:
      - affect: {target: a, affect: smiting}
      - affect: {target: a, affect: smiting_by_script}
      - swing: {actor: a, target: b}
      - expect: $b.hp == 100 - 3 - 1 - 1
  a script is asked wherever its owner is, and data only in the room:
    cast: *two
    steps:
      - affect: {target: a, affect: smiting}
      - affect: {target: a, affect: smiting_by_script}
      - affect: {actor: a, target: b, affect: poison}
      - move: {actor: a, room: cave}
      - advance: 1
      - expect: $b.hp == 100 - 5 - 1
  the event says what a call did to the blow or the roll:
    cast: *two
    steps:
      - affect: {target: b, affect: blocking}
      - swing: {actor: a, target: b}
      - events: [{event: reaction, actor: b, cancelled: true}]
      - expect: $b.hp == 100
      - affect: {target: a, affect: lucky}
      - rolls: [2, 15]
      - check: {actor: a, check: luck}
      - events: [{event: reaction, actor: a, rerolled: true}, {event: check, total: 15}]
  a redirect that is ignored leaves the one before it:
    cast: {a: brute, b: brute, c: brute}
    steps:
      - affect: {actor: c, target: b, affect: fickle}
      - swing: {actor: a, target: b}
      - expect: [$b.hp == 100, $c.hp == 97]
  a killing blow has every type as a tag:
    cast: *two
    steps:
      - affect: {target: a, affect: gloating}
      - run: {actor: a, target: b, ops: {op: deal_damage, amount: 60, type: cut, plus: [{amount: 60, type: gloom}]}}
      - events: [{event: message, text: true true nil}]
  a check that a reaction rolls stays its own, even with the same total:
    cast: *two
    steps:
      - affect: {target: a, affect: musing}
      - rolls: [15, 3]
      - check: {actor: a, check: luck}
      - events: [{event: check, total: 3}, {event: check, total: 17}]
      - expect: $a.note == 3
      - rolls: [8, 8]
      - check: {actor: a, check: luck}
      - expect: $a.note == 8
  a reaction reads what the on_hit of its attack has changed:
    cast: *two
    steps:
      - affect: {target: a, affect: bold}
      - affect: {target: a, affect: fiery}
      - rolls: [8]
      - &try_both {run: {actor: a, target: b, ops: [{op: check, check: luck}, {op: deal_damage, amount: 1}]}}
      - expect: [$a.note == 13, $a.tally == 1]
  what a lua op calls reads what the script has changed:
    cast: *two
    steps:
      - affect: {target: a, affect: bold_by_op}
      - affect: {target: a, affect: fiery_by_op}
      - rolls: [8]
      - *try_both
      - expect: [$a.note == 13, $a.tally == 1]
  a script reads a dead source's own affects, its place and its side as they were:
    cast: {a: {creature: brute, team: red}, b: brute, c: brute}
    steps:
      - run: {actor: a, target: a, ops: {op: apply_affect, affect: marked, stacks: 2}}
      - affect: {actor: a, target: b, affect: recalling}
      - set: {actor: a, team: mobs}
      - move: {actor: a, room: cave}
      - damage: {target: a, amount: 999}
      - advance: 1
      - events: [{event: message, text: 2 50 2 0 true}]
