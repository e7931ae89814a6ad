# The beat of timed melee, when something comes between its swings.
pack: timed_melee
depends: [./arena]
combat_profile_defs: {timed: {swing_time: 2}}
ability_defs:
  kick: {target: enemy, kind: skill, costs: [{resource: mana, amount: 5}], on_resolve: {op: deal_damage, amount: 10}}
  breathe: {cast_time: 2}
creature_defs:
  fencer: {extends: brute, combat_profile: timed, abilities: [kick, breathe]}
  kicker: {extends: fencer, tactics: [{use: kick}]}
  dancer: {extends: fencer, tactics: [{use: kick, free: true}]}
  post: {attributes: {max_hp: 100}, affects: [stun]}
scenario_defs:
  an instant tactic takes the time of a swing:
    cast: {a: {creature: kicker, team: red}, b: post}
    steps:
      - attack: {actor: a, target: b}
      - advance: 2
      - expect: $b.hp == 90
      - advance: 3
      - expect: $b.hp == 80
      - advance: 1
      - expect: $b.hp == 77
  a free tactic comes before each wind-up and takes no time:
    cast: {a: {creature: dancer, team: red}, b: post}
    steps:
      - attack: {actor: a, target: b}
      - expect: [$b.hp == 90, $a.is_busy()]
      - advance: 2
      - expect: $b.hp == 87
      - advance: 2
      - expect: $b.hp == 74
  an action slipped in after a commit puts the next swing off by its own time:
    cast: &two {a: {creature: fencer, team: red}, b: post}
    steps:
      - attack: {actor: a, target: b}
      - advance: 2
      - use: {actor: a, ability: breathe}
      - advance: 3
      - expect: $b.hp == 97
      - advance: 1
      - expect: $b.hp == 94
  a stunned fighter winds up anew once it can act:
    cast: *two
    steps:
      - attack: {actor: a, target: b}
      - advance: 1
      - affect: {target: a, affect: stun, duration: 2}
      - events: [{event: action_cancelled, reason: prevented}]
      - advance: 3
      - expect: $b.hp == 100
      - advance: 1
      - expect: $b.hp == 97
