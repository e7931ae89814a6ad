# Spells that stay in a place. They go on harming whoever stays there too, but never their caster.
ability_defs:
  d20_zone:
    params: {level: , slot: , affect: , radius: , reaches: all, at_once: []}
    extends: d20_concentration_spell
    with:
      level: <level>
      slot: <slot>
      lasts: 100 rounds
      effect:
        - {op: field, affect: <affect>, reaches: <reaches>, radius: <radius>, duration: 100 rounds}
        - {op: apply_affect, target: self, affect: d20_upcast, stacks: <slot> - <level>}
        - <at_once>
    add: {tags: [area]}
    target: enemy

  spell_fog_cloud:
    name: Fog Cloud
    params: {slot: 1}
    extends: d20_zone
    with: {level: 1, slot: <slot>, affect: d20_obscured, radius: 4 * <slot>}
    range: 24

  spell_darkness:
    name: Darkness
    params: {slot: 2}
    extends: d20_zone
    with: {level: 2, slot: <slot>, affect: d20_obscured, radius: 3}
    range: 12

  spell_silence:
    name: Silence
    params: {slot: 2}
    extends: d20_zone
    with: {level: 2, slot: <slot>, affect: d20_silenced, radius: 4}
    range: 24

  spell_spirit_guardians:
    name: Spirit Guardians
    params: {slot: 3}
    extends: d20_concentration_spell
    with:
      level: 3
      slot: <slot>
      lasts: 100 rounds
      effect:
        - {op: apply_affect, affect: d20_spirit_guardians}
        - {op: apply_affect, affect: d20_upcast, stacks: <slot> - 3}

  spell_guardian_of_faith:
    name: Guardian of Faith
    params: {slot: 4}
    extends: d20_spell
    with: {level: 4, slot: <slot>}
    target: any
    range: 6
    on_resolve:
      - {op: field, affect: d20_watched, reaches: enemies, radius: 2, duration: 4800 rounds}
      - {op: apply_affect, target: self, affect: d20_guardian, stacks: 60}

  spell_wall_of_fire:
    name: Wall of Fire
    description: A ring through the target, with its hot side inward.
    params: {slot: 4}
    extends: d20_zone
    with:
      level: 4
      slot: <slot>
      affect: d20_by_the_flames
      radius: 2
      reaches: enemies
      at_once: [{op: read, value: (1 + <slot>)d8}, {op: call, ability: d20_half_on_save, with: {type: fire}}]
    range: 24

  spell_cloudkill:
    name: Cloudkill
    params: {slot: 5}
    extends: d20_zone
    with: {level: 5, slot: <slot>, affect: d20_in_poison_fog, radius: 4}
    range: 24

  spell_insect_plague:
    name: Insect Plague
    params: {slot: 5}
    extends: d20_zone
    with:
      level: 5
      slot: <slot>
      affect: d20_among_locusts
      radius: 4
      at_once:
        - {op: read, value: (<slot> - 1)d10}
        - op: call
          ability: d20_in_sphere
          with: {size: 4, ops: {op: call, ability: d20_half_on_save, with: {type: piercing, stat: con}}}
    range: 60

  spell_blade_barrier:
    name: Blade Barrier
    params: {slot: 6}
    extends: d20_zone
    with: {level: 6, slot: <slot>, affect: d20_among_blades, radius: 1, reaches: enemies}
    range: 18

  d20_zone_damage:
    params: {level: , count: , die: , type: , stat: }
    tags: [spell, magic, area, level_<level>]
    on_resolve:
      op: sequence
      ops:
        - {op: if, when: not is($source)}
        - {op: read, value: (<count> + $source.stacks(d20_upcast))d<die>}
        - {op: call, ability: d20_half_on_save, with: {type: <type>, stat: <stat>}}

affect_defs:
  d20_upcast:
    name: a higher slot
    quiet: true
    description: A stack for each level that the spell which it keeps up was cast above its own.
    stacking: stack
    duration: 100 rounds
    concentration: true

  d20_obscured:
    name: gloom
    description: It neither sees nor is seen, but for `sees_unseen`.
    concentration: true
    tags: [unseen, in_the_dark]

  d20_silenced:
    name: Silence
    concentration: true
    tags: [deafened]
    prevents: [spell]
    damage_taken_mult: {thunder: 0}

  d20_spirit_guardians:
    name: Spirit Guardians
    extends: d20_kept_up
    with: {level: 3}
    duration: 100 rounds
    aura: {affect: d20_among_spirits, reaches: enemies, radius: 3}
  d20_among_spirits:
    name: Spirit Guardians
    modifiers: [{attr: speed, op: mul, value: 0.5}]
    on_event:
      OnTurn: {op: call, ability: d20_zone_damage, with: {level: 3, count: 3, die: 8, type: radiant, stat: wis}}

  d20_guardian:
    name: Guardian of Faith
    description: A stack for each point of damage that the guardian may still deal.
    duration: 4800 rounds
    harmful: false
    stacking: stack
    max_stacks: 60
  d20_watched:
    name: Guardian of Faith
    on_event:
      OnMove:
        op: if
        when: $source.has_affect(d20_guardian)
        then:
          - {op: constant, value: 20}
          - {op: call, ability: d20_half_on_save, with: {type: radiant, against: [magic]}}
          - {op: remove_affect, target: source, affect: d20_guardian, stacks: $damage}

  d20_by_the_flames:
    name: Wall of Fire
    concentration: true
    on_event:
      OnTurnEnd: {op: deal_damage, amount: (5 + $source.stacks(d20_upcast))d8, type: fire, tags: [spell, magic, level_4]}

  d20_in_poison_fog:
    name: Cloudkill
    extends: d20_obscured
    description: null
    on_event:
      OnTurn: {op: call, ability: d20_zone_damage, with: {level: 5, count: 5, die: 8, type: poison, stat: con}}

  d20_among_locusts:
    name: Insect Plague
    concentration: true
    on_event:
      OnTurnEnd: {op: call, ability: d20_zone_damage, with: {level: 5, count: 4, die: 10, type: piercing, stat: con}}

  d20_among_blades:
    name: Blade Barrier
    concentration: true
    on_event:
      OnTurn: {op: call, ability: d20_zone_damage, with: {level: 6, count: 6, die: 10, type: slashing, stat: dex}}
