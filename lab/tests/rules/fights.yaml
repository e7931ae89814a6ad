pack: fights
depends: [./arena]
ability_defs:
  quake: {target: enemy, on_resolve: {op: deal_damage, amount: 1, area: enemies}}
  jab: {target: enemy, on_resolve: {op: deal_damage, amount: 5}}
creature_defs:
  mage: {extends: brute, abilities: [quake, jab], tactics: [{use: jab}]}
  bully: {extends: brute, abilities: [jab], tactics: [{use: jab, target: weakest_enemy}]}
  closer: {extends: brute, on_event: {OnTurnEnd: {op: modify_attribute, attr: tally, amount: 1}}}
  caller: {extends: brute, on_event: {OnTurn: {op: summon, creature: brute}}}
affect_defs:
  lure: {on_apply: [{op: add_threat, amount: 2}, {op: add_threat, amount: 5, target: source}]}
scenario_defs:
  both sides swing once a round, the higher order first:
    cast: {a: {creature: brute, team: red}, b: {creature: brute, attributes: {combat_order: 1}}}
    steps:
      - attack: {actor: a, target: b}
      - events: [{event: fight_started, actor: a, target: b}, {event: fight_started, actor: b, target: a}]
      - advance: 1 round
      - events: [round, {event: swing, actor: b}, {event: swing, actor: a}]
      - expect: [$a.hp == 27, $b.hp == 27]
      - disengage: {actor: a}
      - events: [{event: fight_ended, actor: a, target: b}, {event: fight_ended, actor: b, target: a}]
  a fighter turns at the moment its target dies:
    cast: &four {a: {creature: brute, team: red}, b: brute, c: brute, e: {creature: brute, team: red}}
    steps:
      - attack: {actor: a, target: b}
      - attack: {actor: c, target: a}
      - damage: {target: b, amount: 99}
      - expect: $a.is_targeting($c)
  those who lost the same target do not turn on each other:
    cast: {a: {creature: brute, team: red}, b: brute, c: {creature: brute, team: blue}}
    steps:
      - attack: {actor: a, target: b}
      - attack: {actor: c, target: b}
      - teleport: {actor: b, room: hall}
      - expect: [not $a.is_fighting(), not $c.is_fighting()]
  with nobody on it a fighter takes the first enemy that is fighting:
    cast: *four
    steps:
      - attack: {actor: a, target: b}
      - attack: {actor: c, target: e}
      - despawn: {actor: b}
      - expect: $a.is_targeting($c)
  turning by threat starts no fight for the foe:
    cast: *four
    steps:
      - attack: {actor: a, target: b}
      - run: {actor: e, target: b, ops: {op: add_threat, amount: 50}}
      - run: {actor: c, target: b, ops: {op: add_threat, amount: 90}}
      - advance: 1 round
      - expect: [$b.is_targeting($e), not $e.is_fighting(), $e.hp == 27]
  an area starts a fight with the ability's own target, and the others then strike back:
    cast: &mage {a: {creature: mage, team: red}, b: brute, c: brute}
    steps:
      - resolve: {actor: a, ability: quake, target: b}
      - expect: [$a.is_targeting($b), $c.is_targeting($a), $c.hp == 29]
  a call starts no fight:
    cast: *mage
    steps:
      - run: {actor: a, target: b, ops: {op: call, ability: jab}}
      - expect: [$b.hp == 25, not $b.is_fighting()]
  an attack op stopped at the gates starts no fight:
    cast: *four
    steps:
      - affect: {target: a, affect: stun}
      - run: {actor: a, target: b, ops: {op: attack}, fails: true}
      - expect: not $b.is_fighting()
  a taunt is an attack by its target:
    cast: *four
    steps:
      - run: {actor: a, target: a, ops: {op: set_target}, fails: true}
      - teleport: {actor: c, room: hall}
      - run: {actor: a, target: c, ops: {op: set_target}, fails: true}
      - run: {actor: a, target: b, ops: {op: set_target}}
      - events: [{event: fight_started, actor: b}, {event: fight_started, actor: a}]
  a protected player is still an enemy, but not in a safe room:
    rules: {pvp: open}
    cast: &players {p: {creature: brute, player: true}, q: {creature: brute, player: true}}
    steps:
      - damage: {target: q, amount: 99}
      - expect: $p.count_of(enemies, true) == 1
      - set_room: {room: start, safe: true}
      - expect: $p.count_of(enemies, true) == 0
  a blow between players heeds the safety of either one's room:
    rules: {pvp: open}
    cast: *players
    steps:
      - teleport: {actor: p, room: temple}
      - set_room: {room: temple, safe: true}
      - run: {actor: p, target: q, ops: {op: deal_damage, amount: 1}, fails: true}
      - run: {actor: q, target: p, ops: {op: deal_damage, amount: 1}, fails: true}
      - expect: $q.hp == 30
  one who joins in mid-round waits, but counts that round:
    rules: {turns: manual}
    cast: *four
    steps:
      - attack: {actor: a, target: b}
      - next_turn
      - attack: {actor: c, target: a}
      - next_turn
      - next_turn
      - events: [round, {event: turn, actor: a}]
      - run: {actor: c, target: c, ops: {op: set_attribute, attr: note, amount: $round}}
      - run: {actor: e, target: e, ops: {op: set_attribute, attr: note, amount: $round}}
      - expect: [$c.note == 1, $e.note == 0]
  a summons waits for the next round:
    cast: {a: {creature: caller, team: red}, b: brute}
    steps:
      - attack: {actor: a, target: b}
      - advance: 1 round
      - expect: $b.hp == 27
      - advance: 1 round
      - expect: $b.hp == 21
  the winner of a timed fight still ends its turn:
    cast: &closer {a: {creature: closer, team: red}, b: {creature: brute, attributes: {max_hp: 3}}}
    steps:
      - attack: {actor: a, target: b}
      - advance: 1 round
      - expect: [$b.is_dead(), $a.tally == 1]
  a manual turn ends silently with the last fight:
    rules: {turns: manual}
    cast: *closer
    steps:
      - next_turn: {refused: not_fighting}
      - attack: {actor: a, target: b}
      - auto: {refused: not_fighting}
      - next_turn
      - auto
      - next_turn: {refused: not_fighting}
      - auto: {refused: not_fighting}
      - expect: [$b.is_dead(), $a.tally == 0]
  auto uses a player's tactics as often as it is sent:
    rules: {turns: manual}
    cast: {p: {creature: mage, player: true}, b: brute}
    steps:
      - attack: {actor: p, target: b}
      - next_turn
      - auto
      - auto
      - expect: $b.hp == 20
  the first spawned is the weakest on a tie:
    cast: {a: {creature: bully, team: red}, b: brute, c: brute}
    steps:
      - attack: {actor: a, target: c}
      - advance: 1 round
      - expect: [$b.hp == 25, $c.hp == 30]
  the end of a fight is told attacker first, whoever ends it:
    cast: *four
    steps:
      - attack: {actor: a, target: b}
      - disengage: {actor: b}
      - events: &ended [{event: fight_ended, actor: a, target: b}, {event: fight_ended, actor: b, target: a}]
      - attack: {actor: a, target: b}
      - damage: {actor: a, target: b, amount: 99}
      - events: *ended
  a manual turn outlasts its fighter's fight while another goes on:
    rules: {turns: manual}
    cast: {a: {creature: closer, team: red}, b: brute, c: {creature: brute, room: hall}, e: {creature: brute, team: red, room: hall}}
    steps:
      - attack: {actor: a, target: b}
      - attack: {actor: c, target: e}
      - next_turn
      - disengage: {actor: a}
      - auto: {refused: not_fighting}
      - attack: {actor: a, target: b}
      - auto
      - damage: {target: b, amount: 27}
      - next_turn
      - expect: [$b.is_dead(), $a.tally == 1]
  threat from a hook joins the bearer and the source:
    cast: *four
    steps:
      - affect: {actor: a, target: b, affect: lure}
      - expect: [$b.threat($a) == 2, $a.threat($b) == 5]
