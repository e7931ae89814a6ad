# What rides on a hit. Each template is an affect of the attacker, and knows the attack by its tag.
affect_defs:
  d20_venom:
    description: Damage that hangs on a save, as part of the same blow. A critical doubles none of it.
    params: {attack: , dc: , dice: , type: poison, stat: con, share_on_save: 0.5, on_fail: []}
    on_reaction:
      BeforeDamage:
        by: self
        passive: true
        when: $blow.has_tag(swing) and $blow.has_tag(<attack>)
        ops:
          op: either
          if: {op: check, check: d20_save, with: {stat: <stat>, dc: <dc>, against: [<type>]}}
          then:
            op: if
            when: <share_on_save>
            then: {op: add_damage, amount: floor(<dice> * <share_on_save>), type: <type>, critical: false}
          else: [{op: add_damage, amount: <dice>, type: <type>, critical: false}, <on_fail>]

  d20_after_hit:
    description: Runs `ops`, which may read `$blow`, once the damage is taken.
    params: [attack, ops]
    on_reaction:
      AfterDamage: {by: self, passive: true, when: $blow.has_tag(swing) and $blow.has_tag(<attack>), ops: <ops>}

  d20_paralysing_poison:
    description: >-
      One whom the hit drops is stable, but poisoned and paralyzed. If only a `d20_venom` does that,
      list this before it, and leave `first` as the damage that comes before the venom.
    params: {attack: , first: $blow.amount}
    on_reaction:
      BeforeDamage:
        by: self
        passive: true
        when: $blow.has_tag(swing) and $blow.has_tag(<attack>) and $target.hp > <first>
        ops: {op: apply_affect, affect: d20_envenomed}
  d20_envenomed:
    name: envenomed
    harmful: true
    duration: 1
    on_reaction:
      AfterDamage: {against: self, passive: true, when: hp > 0, ops: {op: remove_affect, affect: d20_envenomed}}
    on_event:
      OnApplyAffect:
        op: if
        when: has_affect(dying)
        then:
          - {op: remove_affect, affect: d20_envenomed}
          - {op: apply_affect, affect: death_success, stacks: 3}
          - {op: apply_affect, affect: d20_numbed}
  d20_numbed:
    name: poisoned
    extends: d20_bringing
    with: {condition: poisoned, brings: [d20_also_paralyzed]}
    duration: 600 rounds

  # A stack for each point that is lost.
  d20_drained: {name: drained of life, category: drain, stacking: stack, modifiers: [{attr: max_hp, value: -1}]}
  d20_sapped: {name: drained of strength, category: drain, stacking: stack, modifiers: [{attr: strength, value: -1}]}

  d20_corroded:
    name: corroded armour
    dispellable: false
    stacking: stack
    modifiers: [{attr: ac, op: at_most, value: "min(ac, max(ac - 1, 10 + dex_mod))"}]
  d20_metal_armour: {name: metal armour, tags: [armoured, metal_armoured]}

ability_defs:
  d20_drain:
    description: Takes `$value` off the hit point maximum, or with other arguments off a score. At 0 the victim dies.
    params: {of: $target.hp.max, affect: d20_drained}
    on_resolve: {op: if, when: $value >= <of>, then: {op: kill}, else: {op: apply_affect, affect: <affect>, stacks: $value}}
