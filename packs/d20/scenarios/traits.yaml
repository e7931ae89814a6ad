scenario_defs:
  a breath comes back when a d6 at the start of the turn shows 5 or 6:
    rules: {turns: manual}
    cast: {hound: hell_hound, dummy: {creature: dummy, team: heroes}}
    steps:
      - rolls: [20, 1]   # initiative
      - use: {actor: hound, ability: fire_breath, target: dummy}
      - rolls: [4]
      - next_turn
      - use: {actor: hound, ability: fire_breath, target: dummy, refused: requirement}
      - next_turn
      - rolls: [5]
      - next_turn
      - expect: not $hound.has_affect(recharge_5)

  a recharge of 4 to 6 comes back on a 4, and one of 6 does not on a 5:
    rules: {turns: manual}
    cast: {ogre: ogre, dummy: {creature: dummy, team: heroes}}
    steps:
      - rolls: [20, 1, 4, 5]
      - attack: {actor: ogre, target: dummy}
      - affect: {target: ogre, affect: recharge_4}
      - affect: {target: ogre, affect: recharge_6}
      - next_turn
      - expect: [not $ogre.has_affect(recharge_4), $ogre.has_affect(recharge_6)]

  pack tactics needs an ally beside the target:
    cast:
      hound: {creature: hell_hound, at: [0, 0]}
      friend: {creature: goblin, at: [5, 0]}
      knight: {creature: knight, team: heroes, at: [1, 0]}
    steps:
      - rolls: [2]
      - swing: {actor: hound, target: knight}
      - move: {actor: friend, at: [2, 0]}
      - rolls: [2, 9]
      - swing: {actor: hound, target: knight}
      - events: [{event: check, total: 14}]

  blood frenzy gives advantage against the wounded:
    cast: {shark: goblin, knight: knight}
    steps:
      - affect: {target: shark, affect: blood_frenzy}
      - rolls: [2]
      - swing: {actor: shark, target: knight}
      - damage: {target: knight, amount: 1, type: piercing}
      - rolls: [2, 9]
      - swing: {actor: shark, target: knight}
      - events: [{event: check, total: 13}]

  legendary resistance turns failed saves into successes while it lasts:
    cast: {mage: mage, dragon: {creature: dummy, attributes: {legendary_resistances: 1}}}
    steps:
      - rolls: [2, 2]
      - check: {actor: mage, check: wis_save, target: dragon}
      - events: [{event: check, band: legendary}]
      - check: {actor: mage, check: wis_save, target: dragon}
      - events: [{event: check, band: fail}]

  undead fortitude saves against 5 plus the damage, but not against radiance:
    cast: {zombie: zombie}
    steps:
      - write: {actor: zombie, pools: {hp: 5}}
      - rolls: [10]
      - damage: {target: zombie, amount: 8, type: slashing}
      - expect: $zombie.hp == 1
      - damage: {target: zombie, amount: 1, type: radiant}
      - expect: $zombie.is_dead()

  regeneration heals at the start of each turn:
    cast: {oni: {creature: dummy, attributes: {regeneration: 10}}, dummy: {creature: dummy, team: heroes}}
    steps:
      - affect: {target: oni, affect: regenerating}
      - damage: {target: oni, amount: 50, type: slashing}
      - attack: {actor: oni, target: dummy}
      - advance: 2 rounds
      - expect: $oni.hp == 970

  a troll gets up again unless it has been burnt:
    cast: {troll: troll, dummy: {creature: dummy, team: heroes}}
    steps:
      - attack: {actor: troll, target: dummy}
      - damage: {target: troll, amount: 100, type: slashing}
      - advance: 1 round
      - expect: $troll.hp == 10
      - damage: {target: troll, amount: 10, type: fire}
      - advance: 1 round
      - expect: $troll.is_dead()
