# Channels, abilities aimed at a point, and those that start no fight.
pack: channels
rules: {pulse: 1s, default_profile: meek}

attribute_defs: {max_hp: 100, max_mana: 20, zeal: 2, pace: 3, x: 0}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
  mana: {max_attr: max_mana}
combat_profile_defs:
  meek: {unarmed_dice: 0}
affect_defs:
  stunned: {prevents: [act]}
  hushed: {prevents: [spell]}
  warded: {damage_taken_mult: {all: 'if($blow.has_tag(spell), 0.5, 1)'}}
  counting: {on_event: {OnAbilityResolved: {op: modify_attribute, attr: x, amount: 1}}}
ability_defs:
  beam:
    target: enemy
    tags: [spell]
    uses: 3
    cooldown: 20
    lag: 1
    requires: mana >= 20
    costs: [{resource: mana, amount: 15}]
    channel: {duration: 5, every: 2, on_tick: {op: deal_damage, amount: 10}}
  smite: {extends: beam, on_resolve: {op: kill}}
  swoon: {on_resolve: {op: apply_affect, affect: stunned}, channel: {duration: 2}}
  perish: {on_resolve: {op: kill}, channel: {duration: 2}}
  flicker: {channel: {duration: 0, every: 1, on_tick: {op: emit, name: tick}}}
  stumble: {channel: {duration: 1, every: 1, on_tick: {op: interrupt}}}
  waver: {movement: blocked, channel: {duration: 1d6, every: 1d3, on_tick: {op: modify_attribute, attr: x, amount: 1}}}
  recite: {costs: [{item: scroll}], channel: {duration: 2, every: 2, on_tick: {op: emit, name: tick}}}
  focus: {channel: {duration: 2}}
  storm:
    target: point
    harmful: true
    range: 5
    movement: allowed
    channel: {duration: 3, every: 1, on_tick: {op: deal_damage, area: enemies, radius: 1, amount: 1}}
  meteor: {target: point, range: 5, cast_time: 2, movement: allowed, on_resolve: {op: deal_damage, area: enemies, radius: 1, amount: 9}}
  cleave:
    target: point
    on_resolve: {op: attack, area: enemies, radius: 0, dice: 1, on_hit: {op: deal_damage, area: enemies, radius: 0, amount: 10}}
  thrust: {target: enemy, starts_fight: false, on_resolve: [{op: attack, dice: 3}, {op: deal_damage, area: enemies, amount: 1}]}
  ray: {target: enemy, starts_fight: false, channel: {duration: 1, every: 1, on_tick: {op: attack, dice: 3}}}
item_defs:
  scroll: {abilities: [recite]}
  orb: {abilities: [focus]}
creature_defs:
  post: {}
  mage:
    affects: [counting]
    abilities: [beam, smite, swoon, perish, flicker, stumble, waver, storm, meteor, cleave, thrust, ray]
    inventory: {scroll: 1, orb: 1}
  bomber: {extends: mage, tactics: [{use: meteor, target: weakest_enemy}]}

scenario_defs:
  a channel is a second action, and its end pays, fires and restarts nothing:
    cast: {ann: {creature: mage, team: red}, orc: post}
    steps:
      - use: {actor: ann, ability: beam, target: orc}
      - events:
          - {event: action_began, sequence: 1, channel: false}
          - {event: action_committed, sequence: 1, channel: false}
          - {event: action_began, sequence: 2, channel: true, duration: 5, target: orc}
      - advance: 4
      - expect: [$orc.hp == 80, $ann.is_busy()]
      - advance: 1
      - events: [{event: action_committed, sequence: 2, channel: true, target: orc}]
      - no_events: [damage, lag, uses, cooldown]
      - expect: [$ann.mana == 5, $ann.x == 1, $ann.uses(beam) == 2, not $ann.is_busy()]

  a tick's blows have the ability's tags, and being cut short refunds nothing:
    cast: {ann: {creature: mage, team: red}, orc: post}
    steps:
      - affect: {target: orc, affect: warded}
      - use: {actor: ann, ability: beam, target: orc}
      - advance: 2
      - events: [{event: damage, ability: beam, applied: 5}]
      - cancel: {actor: ann}
      - events: [{event: action_cancelled, sequence: 2, reason: cancelled}]
      - advance: 9
      - expect: [$orc.hp == 95, $ann.mana == 5, $ann.uses(beam) == 2]

  a prevented tag ends a channel at its next tick:
    cast: {ann: {creature: mage, team: red}, orc: post}
    steps:
      - use: {actor: ann, ability: beam, target: orc}
      - affect: {target: ann, affect: hushed}
      - advance: 2
      - events: [{event: action_cancelled, reason: prevented}]
      - expect: $orc.hp == 100

  a target that the commit killed is no target, even once it has respawned:
    rules: {spawn_protection: 0}
    cast: {ann: mage, bob: {creature: post, player: true}}
    steps:
      - use: {actor: ann, ability: smite, target: bob}
      - advance: 2
      - events: [{event: action_cancelled, reason: target_invalid}]
      - expect: [$bob.deaths() == 1, $bob.hp == 100]

  a user that its own commit stuns or kills does not go on:
    cast: {ann: mage, bob: {creature: mage, player: true}}
    steps:
      - use: {actor: ann, ability: swoon}
      - events: [{event: action_began, channel: true}, {event: action_cancelled, reason: prevented}]
      - use: {actor: bob, ability: perish}
      - no_events: [{event: action_began, channel: true}]

  a channel of no time ends at once, and one cut short by its last tick ends only so:
    cast: {ann: mage}
    steps:
      - use: {actor: ann, ability: flicker}
      - events: [{event: action_committed, channel: true}]
      - no_events: [custom]
      - use: {actor: ann, ability: stumble}
      - advance: 1
      - events: [{event: action_cancelled, reason: interrupted}]
      - no_events: [action_committed]

  its times are rolled once as it begins, and it may block moves:
    cast: {ann: mage}
    steps:
      - rolls: [6, 2]
      - use: {actor: ann, ability: waver}
      - move: {actor: ann, at: [1, 1], refused: blocked}
      - advance: 6
      - expect: [$ann.x == 1 + 3, not $ann.is_busy()]

  it outlasts an item that paid for it, but not one that is lost:
    cast: {ann: mage}
    steps:
      - use: {actor: ann, ability: recite}
      - advance: 2
      - events: [custom, action_committed]
      - use: {actor: ann, ability: focus}
      - take: {actor: ann, item: orb}
      - events: [{event: action_cancelled, reason: source_lost}]

  a channel keeps its point, and those whom a tick hurts strike back:
    cast: {ann: {creature: mage, team: red, at: [0, 0]}, orc: {creature: post, at: [9, 0]}}
    steps:
      - use: {actor: ann, ability: storm, at: [5, 0]}
      - events: [{event: action_began, channel: true, at: [5, 0]}]
      - advance: 1
      - expect: not $orc.is_fighting()
      - move: {actor: orc, at: [6, 1]}
      - advance: 1
      - expect: [$orc.hp == 99, $orc.is_fighting()]
      - move: {actor: ann, at: [-1, 0]}
      - advance: 1
      - events: [{event: action_cancelled, reason: out_of_range}]

  a point is needed, and its range is tested again at the commit:
    cast: {ann: {creature: mage, team: red, at: [0, 0]}, orc: {creature: post, at: [5, 0]}}
    steps:
      - use: {actor: ann, ability: meteor, target: orc, refused: target_invalid}
      - resolve: {actor: ann, ability: meteor, refused: target_invalid}
      - use: {actor: ann, ability: meteor, at: [5, 5]}
      - move: {actor: ann, at: [0, -1]}
      - advance: 2
      - events: [{event: action_cancelled, reason: out_of_range}]

  a point is ignored by an ability that is aimed otherwise:
    cast: {ann: mage}
    steps:
      - use: {actor: ann, ability: focus, at: [5, 5]}
      - no_events: [{event: action_began, at: [5, 5]}]

  a tactic's point stays where its target stood:
    cast: {boss: {creature: bomber, at: [0, 0]}, ann: {creature: post, team: red, at: [4, 0]}}
    steps:
      - attack: {actor: boss, target: ann}
      - advance: 1 round
      - events: [{event: action_began, at: [4, 0]}]
      - move: {actor: ann, at: [2, 0]}
      - advance: 2
      - events: [action_committed]
      - expect: $ann.hp == 100

  a tactic needs no coordinates to aim at a point:
    cast: {boss: bomber, ann: {creature: post, team: red}}
    steps:
      - attack: {actor: boss, target: ann}
      - advance: 1 round
      - advance: 2
      - expect: $ann.hp == 91

  a swing's own areas go by the one that it hit:
    cast:
      ann: {creature: mage, team: red}
      orc: {creature: post}
      imp: {creature: post, at: [7, 7]}
    steps:
      - use: {actor: ann, ability: cleave, at: [3, 3]}
      - expect: [$orc.hp == 89, $imp.hp == 90]

  with starts_fight off, neither swings nor areas nor ticks start one:
    cast: {ann: {creature: mage, team: red}, orc: post, imp: post}
    steps:
      - use: {actor: ann, ability: thrust, target: orc}
      - no_events: [fight_started]
      - use: {actor: ann, ability: ray, target: orc}
      - advance: 1
      - expect: [$orc.hp == 93, $imp.hp == 99, not $ann.is_fighting()]
