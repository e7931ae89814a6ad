scenario_defs:
  three failed death saves kill, and a natural 1 counts twice:
    cast: {knight: knight}
    steps:
      - damage: {target: knight, amount: 52, type: fire}
      - events: [downed]
      - rolls: [9, 1]
      - advance: 1 round
      - expect: not $knight.is_dead()
      - advance: 1 round
      - expect: $knight.is_dead()

  three successful death saves leave a hero stable until healed:
    cast: {knight: knight, priest: priest}
    steps:
      - damage: {target: knight, amount: 52, type: fire}
      - rolls: [10, 10, 10]
      - advance: 20 rounds
      - expect: [$knight.hp == 0, $knight.stacks(death_success) == 3]
      - rolls: [4]
      - use: {actor: priest, ability: cure_wounds, target: knight}
      - expect: [$knight.hp == 7, not $knight.has_affect(dying), $knight.stacks(death_success) == 0]

  a natural 20 on a death save wakes the hero with 1 hit point:
    cast: {knight: knight}
    steps:
      - damage: {target: knight, amount: 52, type: fire}
      - rolls: [20]
      - advance: 1 round
      - expect: [$knight.hp == 1, not $knight.has_affect(dying)]

  a blow on the dying is a failed save, and a critical is two:
    cast: {knight: knight, goblin: goblin}
    steps:
      - damage: {target: knight, amount: 52, type: fire}
      - damage: {target: knight, amount: 1, type: fire}
      - expect: $knight.stacks(death_failure) == 1
      - rolls: [18, 18, 1, 1]
      - swing: {actor: goblin, target: knight}
      - events: [{event: died, actor: goblin, target: knight}]

  massive damage kills outright:
    cast: {mage: mage}
    steps:
      - damage: {target: mage, amount: 54, type: fire}
      - expect: $mage.is_dead()

  a hero who is healed is still prone, and stands in the next turn:
    cast: {knight: {creature: knight, team: heroes}, dummy: dummy}
    steps:
      - attack: {actor: knight, target: dummy}
      - damage: {target: knight, amount: 52, type: fire}
      - run: {actor: knight, ops: {op: heal, amount: 5}}
      - expect: [$knight.has_tag(prone), not $knight.prevented(act)]
      - advance: 1 round
      - expect: not $knight.has_tag(prone)

  becoming stable clears the failures, and a blow starts the saves again:
    cast: {knight: knight}
    steps:
      - damage: {target: knight, amount: 52, type: cold}
      - rolls: [5, 5, 15, 15, 15]
      - advance: 5 rounds
      - expect: $knight.stacks(death_failure) == 0
      - damage: {target: knight, amount: 1, type: cold}
      - expect: [$knight.stacks(death_failure) == 1, $knight.stacks(death_success) == 0]

  a bite that also burns is one blow:
    cast: {knight: {creature: knight, team: heroes, attributes: {max_hp: 20}}, hound: hell_hound}
    steps:
      - write: {actor: knight, pools: {hp: 1}}
      - rolls: [18, 1, 1, 1]
      - swing: {actor: hound, target: knight}
      - expect: [$knight.has_affect(dying), $knight.stacks(death_failure) == 0]
