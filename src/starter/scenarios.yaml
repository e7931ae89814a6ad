# yaml-language-server: $schema=.fracas/pack.schema.json
#
# `fracas test` plays these. `rolls` decides the next dice, so each has one right answer.
scenario_defs:
  a roll that meets the armour hits:
    cast: {hero: hero, orc: orc}
    steps:
      - rolls: [10, 5] # 10 + 2 against 12, then 5 + 2 damage
      - swing: {actor: hero, target: orc}
      - events: [{event: swing, outcome: hit}]
      - expect: $orc.hp == $orc.hp.max - 7

  second wind heals, and then has to cool down:
    cast: {hero: hero}
    steps:
      - write: {actor: hero, pools: {hp: 5}}
      - rolls: [4]
      - use: {actor: hero, ability: second_wind}
      - expect: $hero.hp == 11
      - use: {actor: hero, ability: second_wind, refused: cooldown}
