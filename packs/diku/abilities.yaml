ability_defs:
  bash:
    target: enemy
    kind: skill
    lag: 2 rounds   # no skills and no fleeing, though the swings go on
    cooldown: 4 rounds
    on_resolve:
      op: either
      if: {op: check, check: {label: bash, dice: 1d20, bonus: strength, vs: 5 + $target.strength}}
      then:
        - {op: act, to: room, text: $n sends $N sprawling!}
        - {op: lag, duration: 2 rounds}
        - {op: deal_damage, amount: 3d8 + damroll, type: concussion}
      else: {op: act, to: room, text: $n charges at $N and stumbles past.}

  backstab:
    target: enemy
    kind: skill
    requires: not $target.is_targeting($actor)
    lag: 2 rounds
    on_resolve: {op: attack, name: backstab, mult: 3, hit_bonus: 4}

  rescue:
    target: ally
    kind: skill
    lag: 1 round
    on_resolve:
      - {op: act, to: room, text: $n leaps to the rescue of $N!}
      - op: combined
        area: enemies
        where: $target.is_fighting()
        # Without the threat, they would turn back in their next turn.
        ops: [{op: set_target}, {op: add_threat, amount: 100}]

  sanctuary:
    target: ally
    tags: [spell]
    costs: [{resource: mana, amount: 40}]
    on_resolve: {op: apply_affect, affect: sanctuary}

  death_ward:
    name: death ward
    extends: sanctuary
    on_resolve: {op: apply_affect, affect: death_ward}

  cure:
    extends: sanctuary
    costs: [{resource: mana, amount: 20}]
    on_resolve:
      - {op: heal, amount: 3d8 + level}
      - {op: dispel, category: poison}

  quaff:
    kind: device
    requires: hp < hp.max
    costs: [{item: potion, count: 1}]
    on_resolve: {op: heal, amount: 30}

affect_defs:
  sanctuary: {duration: 12 rounds, damage_taken_mult: {all: 0.5}}

  death_ward: {name: death ward, description: Spent by the health pool's `on_depleted`.}

  poison:
    category: poison
    duration: 4 rounds
    stacking: stack   # each dose adds its damage and its weakness
    max_stacks: 3
    modifiers: [{attr: strength, value: -2}]
    tick_every: 1 round
    on_tick: {op: deal_damage, amount: 3, type: poison}

  thorns:
    on_event:
      OnDamageTaken:
        op: if
        when: $blow.has_tag(swing)
        # In this handler an amount is multiplied by the blow: a quarter of it comes back.
        then: {op: deal_damage, target: other, amount: 25%, type: pierce}

  regrowth:
    on_event:
      OnTurn: {op: heal, amount: 4}

  reeling: {turns: 1, duration: 2 rounds, prevents: [act]}

  raving: {duration: 6 rounds, prevents: [spell], modifiers: [{attr: hitroll, value: -4}]}
