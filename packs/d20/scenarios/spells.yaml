scenario_defs:
  a fireball is rolled once, and a save halves it:
    cast: {mage: {creature: mage, team: heroes}, quick: dummy, slow: dummy}
    steps:
      - rolls: [10, 10]                       # initiative
      - rolls: [3, 3, 3, 3, 3, 3, 3, 4, 14, 13]
      - use: {actor: mage, ability: fireball, target: quick}
      - expect: [$quick.hp == 1000 - 12, $slow.hp == 1000 - 25]

  a spell spends a slot of its level, and a cantrip none:
    cast: {mage: {creature: mage, team: heroes}, dummy: dummy}
    steps:
      - use: {actor: mage, ability: fireball, target: dummy}
      - use: {actor: mage, ability: fireball, target: dummy}
      - use: {actor: mage, ability: fireball, target: dummy, refused: cannot_afford}
      - use: {actor: mage, ability: fire_bolt, target: dummy}
      - expect: [$mage.slots_1 == 4, $mage.slots_2 == 3, $mage.slots_3 == 0]

  temporary hit points go first and do not add up:
    cast: {mage: mage}
    steps:
      - rolls: [4, 1]
      - use: {actor: mage, ability: false_life}
      - use: {actor: mage, ability: false_life}
      - expect: $mage.temp_hp == 8
      - damage: {target: mage, amount: 10, type: cold}
      - expect: [$mage.temp_hp == 0, $mage.hp == 25]

  damage tests concentration at DC 10, or half the damage if that is more:
    cast: {mage: {creature: mage, team: heroes}, goblin: goblin}
    steps:
      - rolls: [10, 10, 5]
      - use: {actor: mage, ability: hold_person, target: goblin}
      - rolls: [10, 10]
      - damage: {target: mage, amount: 2, type: cold}
      - expect: $goblin.has_affect(held)
      - damage: {target: mage, amount: 22, type: cold}
      - events: [{event: check, dc: 11, band: fail}]
      - expect: not $goblin.has_affect(held)

  shield is cast only when it turns a hit into a miss:
    cast: {mage: mage, goblin: goblin}
    steps:
      - rolls: [13, 1]
      - swing: {actor: goblin, target: mage}
      - expect: [$mage.hp == 24, $mage.slots_1 == 4]
      - rolls: [12]
      - swing: {actor: goblin, target: mage}
      - events: [reaction, {event: swing, outcome: miss}]
      - expect: [$mage.ac == 17, $mage.slots_1 == 3, $mage.reactions == 0]
      - advance: 1 round
      - expect: $mage.ac == 12

  counterspell stops a spell, and costs both mages a slot:
    cast: {mage: {creature: mage, team: heroes}, rival: mage}
    steps:
      - use: {actor: mage, ability: fireball, target: rival}
      - events: [{event: action_cancelled, reason: countered}]
      - expect: [$rival.hp == 27, $rival.slots_3 == 1, $mage.slots_3 == 1]

  magic resistance gives advantage against spells, but not against breath:
    cast: {mage: {creature: mage, team: heroes}, hound: {creature: hell_hound, team: heroes}, golem: dummy}
    steps:
      - affect: {target: golem, affect: magic_resistance}
      - affect: {target: golem, affect: resist_spells}
      - rolls: [10, 10, 1, 1, 1, 1, 1, 1, 1, 1, 2, 19]
      - use: {actor: mage, ability: fireball, target: golem}
      - expect: $golem.hp == 1000 - 8 / 2 / 2
      - rolls: [10, 1, 1, 1, 1, 1, 1, 2]
      - use: {actor: hound, ability: fire_breath, target: golem}
      - expect: $golem.hp == 998 - 6

  a fireball burns friends, and the caster who stands too near:
    cast:
      mage: {creature: mage, team: heroes, at: [0, 0], attributes: {max_hp: 100}}
      friend: {creature: dummy, team: heroes, at: [8, 0]}
      foe: {creature: dummy, at: [4, 0]}
      far: {creature: dummy, at: [9, 0]}
    steps:
      - use: {actor: mage, ability: fireball, target: foe}
      - expect: [$mage.hp < 100, $friend.hp < 1000, $foe.hp < 1000, $far.hp == 1000]

  the mage holds back her fireball while a friend is in the way:
    cast:
      mage: {creature: mage, team: heroes, at: [0, 0]}
      friend: {creature: dummy, team: heroes, at: [9, 0]}
      a: {creature: dummy, at: [10, 0]}
      b: {creature: dummy, at: [10, 1]}
      c: {creature: dummy, at: [10, 2]}
    steps:
      - attack: {actor: mage, target: a}
      - advance: 3 rounds
      - expect: $mage.slots_3 == 2
      - move: {actor: friend, at: [1, 0]}
      - advance: 1 round
      - expect: [$mage.slots_3 == 1, $friend.hp == 1000]

  damage that temporary hit points take tests concentration too:
    cast: {mage: {creature: mage, team: heroes}}
    steps:
      - run: {actor: mage, ops: {op: call, ability: spell_blur}}
      - write: {actor: mage, pools: {temp_hp: 8}}
      - rolls: [9]
      - damage: {target: mage, amount: 5, type: cold}
      - expect: [$mage.hp == 27, not $mage.has_affect(d20_blurred)]

  shield lasts until the caster's next turn, and stops a magic missile:
    rules: {turns: manual}
    cast: {mage: {creature: mage, team: heroes}, goblin: goblin}
    steps:
      - rolls: [20, 1, 10]
      - attack: {actor: goblin, target: mage}
      - swing: {actor: goblin, target: mage}
      - next_turn
      - run: {actor: goblin, target: mage, fails: true, ops: {op: call, ability: spell_magic_missile}}
      - expect: [$mage.ac == 17, $mage.hp == 27]
      - next_turn
      - expect: $mage.ac == 12

  hellish rebuke answers a wound, once a round:
    cast: {warlock: {creature: dummy, team: heroes, attributes: {max_slots_1: 2}}, ogre: ogre}
    steps:
      - affect: {target: warlock, affect: knows_hellish_rebuke}
      - rolls: [10, 10, 1]
      - damage: {actor: ogre, target: warlock, amount: 1, type: cold}
      - damage: {actor: ogre, target: warlock, amount: 1, type: cold}
      - expect: [$ogre.hp == 59 - 20, $warlock.slots_1 == 1]
