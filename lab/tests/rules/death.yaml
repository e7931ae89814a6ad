pack: death
depends: [./arena]
affect_defs:
  venom: {tick_every: 1, on_tick: {op: deal_damage, amount: $source.note}}
  fuse: {duration: 5, on_expire: {op: emit, name: bang}}
item_defs: {coin: {}}
loot_table_defs:
  purse: [{item: coin, count: 1 + note + $other.note}]
creature_defs:
  miser: {loot_table: purse}
  hunter: {on_event: {OnHit: {op: emit, name: hit}, OnKill: {op: emit, name: kill}}}
  imp: {loot_table: purse, on_event: {OnDeath: {op: emit, name: gone}}}
  warlock: {on_event: {OnDeath: {op: emit, name: last, values: {n: "count_of(allies, true)"}}}}
  witch: {on_event: {OnDeath: [{op: heal, amount: 5}, {op: apply_affect, affect: glow}, {op: deal_damage, amount: "count_of(everyone, true)", target: other}]}}
attribute_defs:
  max_fuel: 0
pool_defs:
  fuel: {max_attr: max_fuel, on_depleted: {op: deal_damage, amount: 99, area: everyone}}
scenario_defs:
  death comes in order, and kill leaves pools alone:
    cast: {a: hunter, b: imp}
    steps:
      - run: {actor: a, target: b, ops: {op: kill}}
      - events: [died, {event: custom, name: kill}, {event: custom, name: gone}, corpse]
      - no_events: [depleted, loot]
      - expect: [$b.hp == 30, $b.deaths() == 1]
  a tick reads its source live, then as remembered, and the dead earn nothing:
    cast: {a: {creature: hunter, attributes: {note: 2}}, b: brute}
    steps:
      - affect: {actor: a, target: b, affect: venom}
      - write: {actor: a, attributes: {note: 25}}
      - advance: 1
      - expect: $b.hp == 5
      - damage: {target: a, amount: 99}
      - advance: 1
      - expect: [$b.hp == 3, $b.threat($a) == 0]
      - advance: 2
      - events: [{event: died, actor: a}]
      - no_events: [custom]
  the dead cannot help themselves, and their summons outlast their last act:
    cast: {a: {creature: brute, team: red}, w: witch}
    steps:
      - run: {actor: w, target: w, ops: {op: summon, creature: brute}}
      - damage: {actor: a, target: w, amount: 99}
      - expect: [$w.hp == 0, not $w.has_affect(glow), $a.hp == 28, "$a.count_of(everyone, true) == 0"]
  each player on the threat list owns a roll:
    cast: &party {p: {creature: brute, player: true, attributes: {note: 10}}, q: {creature: brute, player: true}, r: {creature: brute, player: true}, b: brute, m: {creature: miser, attributes: {note: 1}}}
    steps:
      - damage: {actor: q, target: m, amount: 1}
      - damage: {actor: p, target: m, amount: 99}
      - loot: {actor: r, corpse: m, refused: not_owner}
      - loot: {actor: q, corpse: m}
      - advance: 60s
      - loot: {actor: r, corpse: m}
      - expect: [$q.count(coin) == 12, $r.count(coin) == 12]
  a kill by a non-player frees every roll:
    cast: *party
    steps:
      - damage: {actor: p, target: m, amount: 1}
      - damage: {actor: q, target: m, amount: 1}
      - damage: {actor: b, target: m, amount: 99}
      - loot: {actor: r, corpse: m}
      - expect: $r.count(coin) == 4
  a corpse loses its affects silently, a player at respawn aloud:
    cast: *party
    steps:
      - affect: {target: b, affect: fuse}
      - affect: {target: p, affect: fuse}
      - affect: {target: p, affect: glow}
      - damage: {target: b, amount: 99}
      - no_events: [affect_expired, custom]
      - damage: {target: p, amount: 99}
      - events: [{event: affect_expired, affect: fuse}]
      - no_events: [custom]
      - expect: [not $b.has_affect(fuse), $p.has_affect(glow)]
  a summons leaves no corpse and goes when its time is up:
    cast: {a: {creature: brute, team: red}, w: warlock}
    steps:
      - run: {actor: w, target: w, ops: {op: summon, creature: imp, duration: 3}}
      - advance: 2
      - expect: $w.count_of(allies, true) == 2
      - advance: 1
      - no_events: [died, custom]
      - expect: $w.count_of(allies, true) == 1
      - run: {actor: w, target: w, ops: {op: repeat, times: 40, ops: {op: summon, creature: imp}}}
      - expect: $w.count_of(allies, true) == 33
      - run: {actor: w, target: w, ops: {op: kill, area: everyone, where: not $target.is_targeting($actor)}}
      - no_events: [{event: corpse, target: w}]
      - expect: $w.count_of(allies, true) == 1
  once the target has died only ops that need none go on:
    cast: *party
    steps:
      - rolls: [2]
      - run:
          actor: b
          target: p
          ops:
            - {op: kill}
            - {op: heal, amount: 1d20}
            - {op: add_threat, amount: 1d20}
            - {op: send, text: unheard}
            - {op: check, check: {dice: 1d20}}
            - {op: range, min: 1, max: 2}
            - {op: if, when: $value == 2, then: [{op: act, text: $N falls, to: room}, {op: emit, name: fell}, {op: summon, creature: imp}, {op: lua, code: print(1)}]}
      - events: [died, {event: message, text: brute falls}, custom, log]
      - no_events: [check, {event: message, text: unheard}]
      - expect: $b.count_of(allies, true) == 3
  a death that a depletion hook causes is the attacker's kill, unless it is the attacker's own:
    cast: {b: brute, a: hunter, keg: {creature: brute, attributes: {max_fuel: 1}}}
    steps:
      - damage: {actor: a, target: keg, amount: 1, resource: fuel}
      - events: [{event: died, actor: a, target: b}, {event: custom, name: kill}, {event: died, actor: keg, target: a}]
