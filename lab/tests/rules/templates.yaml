# What a template that an op fills in keeps of being a definition.
pack: templates
depends: [arena]
check_defs:
  dodge: {params: {dc: 10}, subject: target, dice: 1d20, bonus: <dc> - note, vs: <dc>}
ability_defs:
  scorch: {params: [amount], tags: [spell], on_resolve: {op: deal_damage, amount: <amount>}}
creature_defs:
  seer:
    on_event:
      OnDamageTaken: {op: if, when: $blow.has_tag(spell), then: {op: modify_attribute, attr: tally, amount: 1}}

scenario_defs:
  a check has its template's name in events, and bare names in its arguments read the saver:
    cast: {a: brute, b: {creature: brute, attributes: {note: 2, tally: 7}}}
    steps:
      - rolls: [5]
      - run: {actor: a, target: b, ops: {op: check, check: dodge, with: {dc: $actor.note + tally}}}
      - events: [{event: check, check: dodge, label: dodge, total: 10, dc: 7}]

  a call adds its template's tags to the run, until it is over:
    cast: {a: brute, s: seer}
    steps:
      - run:
          actor: a
          target: s
          ops: [{op: call, ability: scorch, with: {amount: 2}}, {op: deal_damage, amount: 1}]
      - expect: [$s.hp == 27, $s.tally == 1]
