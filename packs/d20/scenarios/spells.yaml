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
