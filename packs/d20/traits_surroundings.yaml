# What an engine says of a creature's surroundings, with `affect` or a `field`, and the traits that heed it.

affect_defs:
  sunlit: {description: Stands in sunlight., tags: [brightly_lit]}
  brightly_lit: {description: Stands in bright light., tags: [brightly_lit]}
  in_running_water: {description: Stands in running water.}
  averting_eyes: {description: "Looks away from every gaze, and so cannot see those who have one."}
  guardians_amulet: {description: Wears the amulet of a shield guardian.}

  surprised:
    description: Loses its first turn, and has no reactions until that has ended.
    harmful: true
    prevents: [act, move]
    tags: [unawares]
    turns: 1
    on_expire: {op: if, when: is_fighting(), then: {op: apply_affect, affect: d20_unawares}}
  d20_unawares:
    name: a late start
    tags: [unawares]
    turns: 1   # to end it with the fight
    on_event:
      OnRoundStart: {op: remove_affect, affect: d20_unawares}

  sunlight_sensitivity: {description: Attacks with disadvantage in sunlight., tags: [shuns_sunlight]}
  light_sensitivity: {description: Attacks with disadvantage in bright light.}
  sunlight_weakness:
    description: Makes every roll with disadvantage in sunlight.
    on_reaction:
      BeforeRoll: {by: self, passive: true, when: has_affect(sunlit), ops: {op: adjust, bane: 1}}

  vampire_weaknesses:
    description: Sunlight burns and hampers it, running water eats at it, and in either it does not regenerate.
    params: {sunlight: 20, water: 20}
    tags: [shuns_sunlight, vampiric]
    on_event:
      OnTurn: {op: if, when: has_affect(sunlit), then: {op: deal_damage, amount: <sunlight>, type: radiant, tags: [sunlight]}}
      OnTurnEnd: {op: if, when: has_affect(in_running_water), then: {op: deal_damage, amount: <water>, type: acid}}
