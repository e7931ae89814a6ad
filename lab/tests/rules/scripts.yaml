pack: scripts
depends: [./arena]
attribute_defs: {crit_mult: 2}
affect_defs:
  ledger: {on_event_lua: {OnDamageTaken: 'state.n = (state.n or 0) + 1 self:emit("n" .. state.n)'}}
  veto: {on_reaction_lua: {OnDamageTaken: 'rx:cancel()'}}
  shave: {on_reaction_lua: {OnDamageTaken: 'print(ev.amount) rx:modify("amount", -1.5)'}}
  idle: {on_reaction_lua: {OnDamageTaken: 'state.seen = nil'}}
  cover: {on_reaction_lua: {OnDamageTaken: 'rx:replace_target(ev.affect_source)'}}
  toll: {on_reaction_lua: {OnDamageTaken: 'if not rx:consume_resource("hp", 30) and rx:consume_resource("mana", 10) then rx:cancel() end'}}
  echo: {on_event: {OnHealed: {op: repeat, times: 3, ops: {op: heal, amount: 1}}}}
creature_defs:
  fencer: {weapon: {dice: 1, on_hit: {op: constant, value: 5}}, on_event_lua: {OnHealed: 'self:attack(ev.other)'}}
ability_defs:
  count: {on_resolve: {op: lua, code: 'state.n = (state.n or 0) + 1 self:emit("n" .. state.n) return false'}}
  relay: {on_resolve: {op: call, ability: count}}
scenario_defs:
  a script that returns false keeps its state, which is the actor's and the definition's:
    cast: &two {a: {creature: brute, team: red}, b: brute}
    steps:
      - run: {actor: a, target: b, ops: {op: call, ability: count}, fails: true}
      - resolve: {actor: a, ability: relay}
      - events: [{event: custom, name: n2}]
      - resolve: {actor: b, ability: count}
      - events: [{event: custom, name: n1}]
  an affect's state outlives it:
    cast: *two
    steps:
      - run: {actor: a, target: b, ops: {op: repeat, times: 2, ops: [{op: apply_affect, affect: ledger}, {op: deal_damage, amount: 1}, {op: dispel}]}}
      - events: [{event: custom, name: n2}]
  a reduced blow is floored and a cancel ends the checkpoint:
    cast: *two
    steps:
      - affect: {target: a, affect: shave}
      - damage: {target: a, amount: 5}
      - expect: $a.hp == 27
      - affect: {target: b, affect: veto}
      - affect: {target: b, affect: shave}
      - damage: {target: b, amount: 5}
      - events: [reaction]
      - no_events: [log, damage]
  a redirected blow never comes back:
    cast: *two
    steps:
      - affect: {actor: a, target: b, affect: cover}
      - affect: {actor: b, target: a, affect: cover}
      - damage: {target: b, amount: 5}
      - no_events: [{event: damage, target: b}]
      - expect: [$a.hp == 25, $b.hp == 30]
  a script that does nothing is not told, and spending is a cost:
    cast: *two
    steps:
      - affect: {target: a, affect: idle}
      - damage: {target: a, amount: 5}
      - no_events: [reaction]
      - affect: {target: b, affect: toll}
      - damage: {target: b, amount: 5}
      - no_events: [depleted]
      - expect: [$b.hp == 30, $b.mana == 0]
  requests are the script owner's and take no critical:
    cast: *two
    steps:
      - run: {actor: a, target: b, ops: {op: check, check: {dice: 1, bands: [{label: crit, ops: {op: lua, code: 'if ctx.target:is_enemy() then ctx.target:damage{amount = 1} self:attack(ctx.target) end'}}]}}}
      - expect: $b.hp == 26
  pairs goes through numbers and then strings:
    cast: *two
    steps:
      - run: {actor: a, target: b, ops: {op: lua, code: 'local s = "" for k in pairs({b = 1, [10] = 1, a = 1, [-2] = 1}) do s = s .. k end self:send(s)'}}
      - events: [{event: message, text: "-210ab"}]
  a cascade stops at its budget with one fault:
    cast: {a: {creature: brute, attributes: {max_hp: 9000}}}
    steps:
      - write: {actor: a, pools: {hp: 1}}
      - affect: {target: a, affect: echo}
      - run: {actor: a, target: a, ops: {op: heal, amount: 1}}
      - events: [fault]
      - expect: $a.hp == 2 + 256 * 3
  assigning a global is a fault:
    cast: *two
    steps:
      - run: {actor: a, ops: {op: lua, code: 'hits = 1'}, fails: true}
      - events: [fault]
      - run: {actor: a, ops: {op: lua, code: 'state = {}'}, fails: true}
      - events: [fault]
      - run: {actor: a, ops: {op: lua, code: 'function helper() end'}, fails: true}
      - events: [fault]
  what a script's swing stores stays out of the run that set the script off:
    cast: {a: brute, f: fencer}
    steps:
      - write: {actor: f, pools: {hp: 1}}
      - run:
          actor: a
          target: f
          ops:
            - {op: if, when: false, then: {op: constant, value: 1}}
            - {op: heal, amount: 1}
            - {op: set_attribute, attr: note, amount: $value}
      - expect: [$a.hp == 29, $f.note == 0]
