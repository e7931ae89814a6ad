# `yes` and `no` answer the chances in turn: hit, critical, dodge, block. One that is certain is not asked.
scenario_defs:
  skill and luck add up to the chance to hit:
    cast: {lucky: {creature: master, attributes: {luck: 1}}, master: master}
    steps:
      - rolls: [no]
      - swing: {actor: master, target: lucky}
      - events: [{event: swing, outcome: miss}]
      - rolls: [4]   # 99 + 1 cannot miss, so only the damage is rolled
      - swing: {actor: lucky, target: master}
      - events: [{event: swing, outcome: hit}]

  a critical skips all defence and strikes twice:
    cast: {gambler: gambler, bulwark: bulwark}
    steps:
      - rolls: [yes, yes, 5, 9]
      - swing: {actor: gambler, target: bulwark}
      - events: [{event: swing, outcome: crit}, {event: damage, applied: 9}, {event: damage, applied: 13}]

  dodge grows with the logarithm of agility, up to 25%:
    cast:
      slow: master
      quick: {creature: master, attributes: {agility: 10}}
      blur: {creature: master, attributes: {agility: 100000}}
    steps:
      - expect: [$slow.dodge == 0, $quick.dodge == 12.5%, $blur.dodge == 25%]

  a block takes its amount off the blow and wears the armour:
    cast: {master: master, bulwark: bulwark, gambler: gambler}
    steps:
      - expect: [$gambler.block == 25%, $bulwark.block == 50%]
      - rolls: [yes, no, yes, 8]
      - swing: {actor: master, target: bulwark}
      - expect: [$bulwark.hp == 100 - (8 + 4 - 5), $bulwark.durability(plate) == 39]

  defence gives a block of at most 50%, and a shield adds to that:
    cast: {wall: {creature: bulwark, attributes: {defence: 100000}}}
    steps:
      - expect: $wall.block == 50%
      - give: {actor: wall, item: buckler}
      - equip: {actor: wall, item: buckler}
      - expect: [$wall.block == 60%, $wall.block_amount == 6]

  armour that is worn through blocks nothing:
    cast: {gambler: gambler}
    steps:
      - run: {actor: gambler, target: gambler, ops: {op: wear_item, slot: body, amount: 10}}
      - expect: $gambler.block == 0

  ten times the strength adds four damage:
    cast: {plain: master, giant: {creature: master, attributes: {strength: 100}}}
    steps:
      - expect: [$plain.damage_bonus == 4, $giant.damage_bonus == 8]

  the master is dodged 24.75% of the time by the bulwark, and blocked 37.125%:
    cast: {master: master, bulwark: bulwark}
    steps:
      - expect:
          - $master.weapon_skill + $master.luck == 99 and $master.critical == 0
          - 99 * $bulwark.dodge == 24.75
          - 99 * (1 - $bulwark.dodge) * $bulwark.block == 37.125
