# Reactions that a player chooses.
pack: questions
rules: {pulse: 1s, round: 300, default_profile: melee, spawn_protection: 0}
attribute_defs: {max_hp: 20, max_slots: 2, ac: 12}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
  slots: {max_attr: max_slots}
check_defs:
  will: {dice: 1d20, vs: 10}
combat_profile_defs:
  melee:
    unarmed_dice: 1d6
    to_hit: {label: attack, dice: 1d20, vs: $target.ac}
  idle: {auto_attack: never}
affect_defs:
  shield:
    on_reaction:
      AfterRoll:
        name: shield
        against: self
        when: $check.success
        ask: true
        costs: [{resource: slots, amount: 1}]
        ops: {op: adjust, dc: 5}
  guard:
    on_reaction:
      OnDamageTaken: {against: ally, ask: true, ops: {op: redirect}}
  ward:
    on_reaction:
      OnDamageTaken: {against: self, ask: true, ops: {op: cancel}}
  lucky:
    on_reaction:
      AfterRoll: {by: self, when: $check.margin < 0, ask: true, ops: {op: reroll}}
  counter:
    on_reaction:
      BeforeCastCommit: {by: enemy, ask: true, ops: {op: cancel}}
  dread:
    on_reaction:
      OnDamageTaken:
        against: self
        ops:
          op: check
          target: other
          check: {subject: target, dice: 1d20, vs: 10, bands: [{margin_min: 0, label: brave}, {label: afraid, ops: {op: cancel}}]}
  scripted_dread: {on_reaction_lua: {OnDamageTaken: 'self:call("frighten", ev.source)'}}
  thorns:
    on_reaction:
      AfterDamage: {against: self, ops: {op: deal_damage, target: other, amount: 1}}
ability_defs:
  frighten:
    target: any
    on_resolve:
      op: check
      check: {subject: target, dice: 1d20, vs: 10, bands: [{margin_min: 0, label: brave}, {label: afraid, ops: {op: cancel}}]}
  bolt: {target: enemy, kind: cast, starts_fight: false, on_resolve: {op: deal_damage, amount: 4}}
creature_defs:
  orc: {abilities: [bolt]}
  mage: {combat_profile: idle, affects: [shield]}
  monk: {}
  bomb:
    affects: [ward]
    on_event:
      OnSpawn: {op: deal_damage, target: self, amount: 1d4}

scenario_defs:
  a yes pays and runs, and no roll is taken twice:
    cast: &pair {orc: orc, mage: {creature: mage, player: true}}
    steps:
      - rolls: [16, 3]
      - swing: {actor: orc, target: mage}
      - events:
          - {event: question, actor: mage, target: orc, by: orc, against: mage, checkpoint: AfterRoll, name: shield,
             definition: affect_defs.shield, check: attack, dice: 16, total: 16, dc: 12, costs: {slots: 1}}
      - no_events: [check, reaction, swing]
      - expect: $mage.slots == 2
      - swing: {actor: orc, target: mage, refused: waiting}
      - answer: {yes: true}
      - events: [reaction, {event: swing, outcome: miss}]
      - no_events: question
      - expect: [$mage.slots == 1, $mage.hp == 20]
      - answer: {yes: true, refused: not_waiting}
      - check: {actor: orc, check: will}
      - events: {event: check, dice: 3}

  a no costs nothing, and a roll may be queued while it waits:
    cast: *pair
    steps:
      - rolls: [16]
      - swing: {actor: orc, target: mage}
      - rolls: [5]
      - answer: {yes: false}
      - no_events: reaction
      - expect: [$mage.slots == 2, $mage.hp == 15]

  nobody is asked who could not react:
    cast: *pair
    steps:
      - rolls: [2, 16, 1]
      - swing: {actor: orc, target: mage}
      - no_events: question
      - write: {actor: mage, pools: {slots: 0}}
      - swing: {actor: orc, target: mage}
      - no_events: question

  others always say yes:
    cast: {orc: orc, mage: mage, hero: {creature: mage, player: true}}
    steps:
      - rolls: [16]
      - swing: {actor: orc, target: mage}
      - no_events: question
      - expect: $mage.slots == 1

  one command may ask several:
    cast: {orc: orc, ann: {creature: monk, player: true}, bo: {creature: monk, player: true}}
    steps:
      - affect: {target: ann, affect: ward}
      - affect: {target: bo, affect: guard}
      - affect: {target: bo, affect: ward}
      - damage: {actor: orc, target: ann, amount: 7}
      - events: {event: question, actor: ann, amount: 7}
      - answer: {yes: false}
      - events: {event: question, actor: bo, against: ann, definition: affect_defs.guard}
      - answer: {yes: true}
      - events: [{event: reaction, redirected_to: bo}, {event: question, actor: bo, against: bo}]
      - answer: {yes: false}
      - no_events: reaction
      - expect: [$ann.hp == 20, $bo.hp == 13]

  a long advance goes on after each answer:
    cast: *pair
    steps:
      - attack: {actor: orc, target: mage}
      - rolls: [16, 17, 2, 1]
      - advance: 1000
      - events: {event: question, pulse: 300}
      - answer: {yes: true}
      - events: {event: question, pulse: 600, total: 17}
      - answer: {yes: false}
      - events: {event: swing, pulse: 900, outcome: miss}
      - expect: $mage.hp == 18

  a cast is named:
    cast: *pair
    steps:
      - affect: {target: mage, affect: counter}
      - use: {actor: orc, ability: bolt, target: mage}
      - events: [action_began, {event: question, ability: bolt}]
      - answer: {yes: true}
      - events: {event: action_cancelled, reason: countered}
      - no_events: action_began

  a reaction whose ending hangs on the answer is told after it:
    cast: {orc: orc, monk: {creature: monk, player: true}}
    steps:
      - affect: {target: orc, affect: dread}
      - affect: {target: monk, affect: lucky}
      - rolls: [3]
      - damage: {actor: monk, target: orc, amount: 5}
      - events: question
      - no_events: reaction
      - answer: {yes: false}
      - events: {event: reaction, actor: orc, cancelled: true}

  one that can end nothing is told before:
    cast: {orc: orc, monk: {creature: monk, player: true}}
    steps:
      - affect: {target: orc, affect: thorns}
      - affect: {target: monk, affect: ward}
      - damage: {actor: monk, target: orc, amount: 5}
      - events: [damage, {event: reaction, actor: orc}, question]
      - expect: $orc.hp == 15
      - answer: {yes: true}
      - no_events: [{event: reaction, actor: orc}, damage]

  a run step is judged after its answer:
    cast: {orc: orc, monk: {creature: monk, player: true}}
    steps:
      - affect: {target: monk, affect: ward}
      - run: {actor: orc, target: monk, ops: [{op: deal_damage, amount: 2}, {op: deal_damage, amount: 3}]}
      - answer: {yes: true}
      - answer: {yes: false}
      - expect: $monk.hp == 17

  the first player may be asked as it spawns:
    steps:
      - rolls: [4]
      - spawn: {as: bomb, creature: bomb, player: true}
      - events: {event: question, amount: 4}
      - answer: {yes: false}
      - expect: $bomb.hp == 20

  a script's reaction is not told while its ending hangs on an answer:
    cast: {monk: {creature: monk, player: true}, orc: orc}
    steps:
      - affect: {target: monk, affect: lucky}
      - affect: {target: orc, affect: scripted_dread}
      - rolls: [2, 15]
      - damage: {actor: monk, target: orc, amount: 4}
      - events: question
      - no_events: [reaction]
      - answer: {yes: true}
      - events: [{event: reaction, actor: orc, cancelled: false}]
      - expect: $orc.hp == 16
