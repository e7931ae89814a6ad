# Handlers that change the fight under the rule that set them off.
pack: cascades
depends: [./arena]
rules: {spawn_protection: 0}
attribute_defs: {crit_strikes: 3}
combat_profile_defs:
  keen: {to_hit: {dice: 1, bands: [{label: crit}]}}
  rolled: {to_hit: {dice: 1d20, vs: 1}}
  slow: {swing_time: 4}
affect_defs:
  spikes: {on_event: {OnDamageTaken: {op: deal_damage, amount: 99, fixed: true, target: other}}}
  daze: {on_event: {OnDamageTaken: {op: apply_affect, affect: stun, duration: 1, target: other}}}
  mace: {on_event: {OnHit: {op: apply_affect, affect: stun, duration: 2, target: other}}}
  ambush: {on_event: {OnEnterCombat: {op: kill, target: other}}}
  jinx: {on_event: {OnCheck: {op: kill, target: other}}}
  frail: {on_event: {OnTurn: {op: kill}, OnTurnEnd: {op: emit, name: ended}}}
  purge: {on_event: {OnHealed: [{op: remove_affect, affect: echo}, {op: apply_affect, affect: late}]}}
  echo: {on_event: {OnHealed: &count {op: modify_attribute, attr: tally, amount: 1}}}
  late: {on_event: {OnHealed: {op: modify_attribute, attr: note, amount: 1}}}
  phoenix: {duration: 2, on_expire: [*count, {op: apply_affect, affect: phoenix}]}
  fuse: {duration: 2, tick_every: 2, on_tick: {op: remove_affect, affect: fuse}, on_expire: *count}
  bomb: {on_event: {OnDeath: {op: deal_damage, amount: 99, area: everyone}}}
  mend: {on_event: {OnDamageTaken: {op: heal, amount: 1, fixed: true}}}
  pact: {concentration: true, on_expire: {op: kill, target: source}}
  grudge: {turns: 9, on_expire: {op: set_target, target: source}}
  snare: {on_event: {OnLeaveRoom: {op: apply_affect, affect: root, target: other}}}
ability_defs:
  jab: {target: enemy, cooldown: 5, costs: [{resource: mana, amount: 1}], on_resolve: [{op: deal_damage, amount: 5}, {op: emit, name: after}]}
creature_defs:
  twin: {extends: brute, attributes: {attacks: 2}}
  assassin: {combat_profile: keen, weapon: {dice: 3, on_hit: {op: emit, name: landed}}}
  fencer: {combat_profile: rolled, weapon: {dice: 1d6}}
  knight: {extends: brute, combat_profile: slow}
  mage: {abilities: [jab], on_event: {OnAbilityResolved: {op: emit, name: resolved}}}
  hunter: {on_event: {OnKill: *count}}
scenario_defs:
  a fighter killed by its first blow makes no second, even if it respawns on the spot:
    cast: {p: {creature: twin, player: true}, b: brute}
    steps:
      - affect: {target: b, affect: spikes}
      - attack: {actor: p, target: b}
      - advance: 1 round
      - expect: [$p.deaths() == 1, $b.hp == 27, $p.hp == 30]
  a fighter stunned by its first blow is stopped at the gates of the second:
    cast: {a: {creature: twin, team: red}, b: brute}
    steps:
      - affect: {target: b, affect: daze}
      - attack: {actor: a, target: b}
      - advance: 1 round
      - expect: $b.hp == 27
  a death ends the strikes of a critical, and only the attacker's ends its on_hit:
    cast: {a: assassin, p: {creature: brute, player: true, attributes: {max_hp: 4}}, b: brute}
    steps:
      - swing: {actor: a, target: p}
      - events: [died, respawned, {event: custom, name: landed}]
      - expect: [$p.deaths() == 1, $p.hp == 4]
      - affect: {target: b, affect: spikes}
      - swing: {actor: a, target: b}
      - no_events: [custom]
      - expect: $b.hp == 27
  an ability whose user dies as the fight starts is paid for and does nothing:
    cast: {p: {creature: mage, player: true}, b: brute}
    steps:
      - affect: {target: b, affect: ambush}
      - use: {actor: p, ability: jab, target: b}
      - events: [action_committed, cooldown, fight_started, died, fight_ended]
      - no_events: [damage, custom, action_cancelled]
  a roll whose OnCheck kills the defender draws no damage:
    cast: {f: fencer, p: {creature: brute, player: true}}
    steps:
      - affect: {target: f, affect: jinx}
      - rolls: [10, 6]
      - swing: {actor: f, target: p}
      - no_events: [damage]
      - run: {actor: f, ops: {op: if, when: 1d6 == 6}}
  one who dies as its turn begins neither swings nor ends it:
    cast: {p: {creature: brute, player: true}, b: brute}
    steps:
      - affect: {target: p, affect: frail}
      - attack: {actor: p, target: b}
      - advance: 1 round
      - no_events: [swing, custom]
  an event is not heard by an affect that went or came while it was handled:
    cast: {a: brute}
    steps:
      - write: {actor: a, pools: {hp: 1}}
      - affect: {target: a, affect: purge}
      - affect: {target: a, affect: echo}
      - run: {actor: a, ops: {op: heal, amount: 1}}
      - expect: [$a.tally == 0, $a.note == 0]
  an affect may put itself on again as it expires:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: phoenix}
      - advance: 6
      - expect: [$a.tally == 3, $a.remaining(phoenix) == 2]
  an affect that its last tick removes expires once:
    cast: {a: brute}
    steps:
      - affect: {target: a, affect: fuse}
      - advance: 9
      - expect: $a.tally == 1
  a chain of deaths inside an area kills each once, and the run stops with its actor:
    cast: {h: {creature: hunter, team: red}, b: brute, c: brute}
    steps:
      - affect: {target: b, affect: bomb}
      - affect: {target: c, affect: bomb}
      - run: {actor: h, ops: [{op: kill, area: enemies}, {op: emit, name: done}]}
      - events: [{event: died, actor: h, target: b}, {event: died, actor: b, target: h}, {event: died, actor: b, target: c}]
      - no_events: [custom]
      - expect: [$h.tally == 1, $h.deaths() + $b.deaths() + $c.deaths() == 3]
  a handler that refills the pool comes before depletion:
    cast: {b: brute}
    steps:
      - affect: {target: b, affect: mend}
      - damage: {target: b, amount: 99}
      - events: [damage, healed, hurt]
      - no_events: [depleted]
  a caster that its old spell kills as it ends casts no new one:
    cast: {p: {creature: brute, player: true}, b: brute}
    steps:
      - affect: {actor: p, target: b, affect: pact}
      - affect: {actor: p, target: b, affect: pact}
      - expect: [$p.deaths() == 1, not $b.has_affect(pact)]
  a fight that starts as another ends does not follow one who is teleported:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - attack: {actor: a, target: b}
      - affect: {actor: b, target: a, affect: grudge}
      - teleport: {actor: a, room: hall}
      - events: [fight_ended, fight_started, fight_ended, moved]
      - expect: [not $a.is_fighting(), not $b.is_fighting()]
  only death ends a flight once it has begun:
    cast: {a: {creature: brute, team: red}, b: brute}
    steps:
      - affect: {target: b, affect: snare}
      - attack: {actor: a, target: b}
      - flee: {actor: a, room: hall}
      - expect: [$a.in_room(hall), $a.has_affect(root)]
  of two timed swings that are due together, the first may cancel the second:
    cast: {k: {creature: knight, team: red}, j: knight}
    steps:
      - affect: {target: k, affect: mace}
      - attack: {actor: k, target: j}
      - advance: 4
      - events: [{event: action_committed, actor: k}, {event: action_cancelled, actor: j, reason: prevented}]
      - advance: 3
      - expect: [$k.hp == 30, $j.hp == 27, $j.is_busy()]
