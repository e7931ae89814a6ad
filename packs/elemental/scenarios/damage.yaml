# Between two of these, at level 50, a move of power 75 starts from 22 * 75 / 50 + 2 = 35.
# The rolls are whether it hits, if it can miss; whether it is critical; and the 85 to 100.
scenario_defs:
  a move does from 85% to 100% of its damage:
    cast: &even
      ash: {creature: burlybun, team: red, attributes: &plain {max_hp: 1000, attack: 100, defence: 100, special_attack: 100, special_defence: 100}}
      elm: {creature: burlybun, team: blue, attributes: *plain}
    steps:
      - rolls: [no, 100, no, 85]
      - resolve: {actor: ash, ability: wyrm_coil, target: elm}
      - events: [{event: damage, applied: 35}]
      - resolve: {actor: ash, ability: wyrm_coil, target: elm}
      - events: [{event: damage, applied: 29}]

  a move may miss:
    cast: *even
    steps:
      - rolls: [no]
      - resolve: {actor: ash, ability: haymaker, target: elm}
      - events: [{event: check, label: accuracy, success: false}]
      - no_events: [damage]

  special moves use the special stats:
    cast: *even
    steps:
      - write: {actor: ash, attributes: {special_attack: 400}}
      - write: {actor: elm, attributes: {special_defence: 200}}
      - rolls: [no, 100, no, 100]
      - resolve: {actor: ash, ability: cloudburst, target: elm}
      - events: [{event: damage, applied: 68}]
      - resolve: {actor: ash, ability: wyrm_coil, target: elm}
      - events: [{event: damage, applied: 35}]

  a creature's own type does half as much again:
    cast: {ash: {creature: ingotail, team: red, attributes: *plain}, elm: {creature: burlybun, attributes: *plain}}
    steps:
      - rolls: [no, 100]
      - resolve: {actor: ash, ability: wyrm_coil, target: elm}
      - events: [{event: damage, applied: 52}]

  both of a creature's types count:
    cast:
      ash: {creature: burlybun, team: red, attributes: *plain}
      fire_and_ground: {creature: cindermole, attributes: *plain}
      steel_and_dragon: {creature: ingotail, attributes: *plain}
    steps:
      - rolls: [no, 100, no, 100]
      - resolve: {actor: ash, ability: cloudburst, target: fire_and_ground}
      - events: [{event: damage, applied: 140}]
      - resolve: {actor: ash, ability: cloudburst, target: steel_and_dragon}
      - events: [{event: damage, applied: 17}]

  the immune take nothing and suffer no effect, and anyone else takes at least 1:
    cast:
      ash: {creature: burlybun, team: red, attributes: {level: 1, special_attack: 1}}
      ground: cindermole
      wall: ingotail
    steps:
      - rolls: [no, 100, no, 85]
      - resolve: {actor: ash, ability: arc_flash, target: ground}
      - expect: $ground.hp == $ground.hp.max
      - resolve: {actor: ash, ability: cloudburst, target: wall}
      - events: [{event: damage, applied: 1}]

  stages scale the stats, and a critical ignores those that would weaken it:
    cast: *even
    steps:
      - write: {actor: ash, attributes: {attack_stage: -2}}
      - write: {actor: elm, attributes: {defence_stage: 1}}
      - rolls: [no, 100, yes, 100, yes, 100]
      - resolve: {actor: ash, ability: wyrm_coil, target: elm}
      - events: [{event: damage, applied: 13}]   # 50 against 150
      - resolve: {actor: ash, ability: wyrm_coil, target: elm}
      - events: [{event: damage, applied: 52}]   # 35 * 1.5
      - write: {actor: ash, attributes: {attack_stage: 2}}
      - resolve: {actor: ash, ability: wyrm_coil, target: elm}
      - events: [{event: damage, applied: 102}]   # 200 against 100, so 68 * 1.5

  a burn halves physical moves only:
    cast: *even
    steps:
      - affect: {target: ash, affect: burned}
      - rolls: [no, 100, no, 100]
      - resolve: {actor: ash, ability: wyrm_coil, target: elm}
      - events: [{event: damage, applied: 17}]
      - resolve: {actor: ash, ability: cloudburst, target: elm}
      - events: [{event: damage, applied: 35}]

  rain helps water, until the sun drives it off for five rounds:
    cast: *even
    steps:
      - rolls: [no, 100, no, 100, no, 100]
      - resolve: {actor: elm, ability: cloud_call}
      - resolve: {actor: ash, ability: cloudburst, target: elm}
      - events: [{event: damage, applied: 52}]
      - resolve: {actor: elm, ability: clear_skies}
      - advance: 4 rounds
      - resolve: {actor: ash, ability: cloudburst, target: elm}
      - events: [{event: damage, applied: 17}]
      - advance: 1 round
      - resolve: {actor: ash, ability: cloudburst, target: elm}
      - events: [{event: damage, applied: 35}]

  one move drains half of its damage, and another recoils by a third:
    cast: *even
    steps:
      - write: {actor: ash, pools: {hp: 500}}
      - rolls: [no, 100, no, 100]
      - resolve: {actor: ash, ability: sap_sip, target: elm}
      - expect: [$elm.hp == 1000 - 28, $ash.hp == 500 + 14]
      - resolve: {actor: ash, ability: headlong_rush, target: elm}
      - expect: [$elm.hp == 1000 - 28 - 69, $ash.hp == 500 + 14 - 23]
