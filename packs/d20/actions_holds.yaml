# Grappling, clinging on and swallowing. The holder is the affect's source.
affect_defs:
  # Every hold brings this, so `$target.has_affect(d20_held, $actor)` asks about any of them.
  d20_held: {name: held, harmful: true, stack_scope: source, dispellable: false}

  d20_hold:
    description: Lasts until it is escaped, or the holder dies or is incapacitated.
    params: {self: , escape: , condition: d20_afflicted, brings: [], worth_escaping: false}
    extends: d20_escapable
    with:
      self: <self>
      escape: <escape>
      condition: <condition>
      brings: [d20_held, <brings>]
      worth_escaping: <worth_escaping>
    add:
      on_event:
        OnLeaveCombat: [{op: remove_affect, affect: <self>}]
      on_reaction:
        AfterTurn:
          - &slips
            by: anyone
            passive: true
            when: $source.is_dead() or $source.prevented(act)
            ops: {op: remove_affect, target: self, affect: <self>, own: true}
        AfterDeath: [{<<: *slips, by: , against: anyone}]

  d20_grapple:
    params: {self: , dc: , brings: [], worth_escaping: false}
    name: grappled
    extends: d20_hold
    with:
      self: <self>
      condition: grappled
      escape: {op: check, check: d20_ability_check, with: {bonus: "max(athletics, acrobatics)", dc: <dc>}}
      brings: <brings>
      worth_escaping: <worth_escaping>

  d20_sole_grapple:
    description: The holder lets go in order to use the attack tagged `limb` on another.
    params: {self: , dc: , limb: , brings: [], worth_escaping: false}
    extends: d20_grapple
    with: {self: <self>, dc: <dc>, brings: <brings>, worth_escaping: <worth_escaping>}
    add:
      on_reaction:
        BeforeRoll:
          - by: anyone
            passive: true
            when: $check.has_tag(<limb>) and $other.is($source) and not $target.is($actor)
            ops: {op: remove_affect, target: self, affect: <self>, own: true}

  d20_cut_off:
    description: Total cover. Only the bearer and the source can reach each other.
    params: {tags: []}
    tags: [cut_off, <tags>]
    dispellable: false
    on_reaction:
      BeforeRoll:
        - against: self
          passive: true
          when: $check.has_tag(attack) and not $other.is($source)
          ops: {op: adjust, dc: 100}
        - by: self
          against: [ally, enemy]
          passive: true
          when: $check.has_tag(save) and not $target.is($source)
          ops: {op: adjust, total: 100}
      OnDamageTaken:
        - {by: self, passive: true, when: not ($target.is($source) or $target.is($actor)), ops: {op: cancel}}
        - {against: self, passive: true, when: $blow.has_tag(swing) or not ($other.is($source) or $blow.has_tag(proc) or $blow.has_tag(tick)), ops: {op: cancel}}

  d20_ethereal: {name: ethereal, extends: d20_cut_off, harmful: false}

  d20_swallowed:
    description: Blinded, restrained and cut off. `digestion` is ops that run as the source's turn begins.
    params: {self: , digestion: []}
    name: swallowed
    extends: d20_cut_off
    with: {tags: [swallowed, blinded, restrained, hampered, exposed]}
    category: swallowed
    prevents: [move]
    grants_immunity: [grappled, swallowed]
    on_apply: [{op: dispel, category: grappled}, {op: add_threat, amount: 10000}]
    on_expire: [{op: apply_affect, affect: prone}, {op: add_threat, amount: -10000}]
    add:
      on_reaction:
        BeforeRoll:
          - {against: self, passive: true, when: $check.has_tag(attack) and $other.is($source), ops: {op: adjust, dc: 100}}
        BeforeTurn:
          - {by: anyone, passive: true, when: $other.is($source), ops: {op: combined, target: self, ops: <digestion>}}
        AfterDeath:
          - {against: anyone, passive: true, when: $source.is_dead(), ops: {op: remove_affect, target: self, affect: <self>}}

  d20_swallowed_alive:
    description: Taking `damage` from the bearer in one turn, the source must save or spit everyone out.
    params: {self: , damage: , dc: , digestion: []}
    extends: d20_swallowed
    with: {self: <self>, digestion: <digestion>}
    add:
      on_reaction:
        AfterDamage:
          - by: self
            passive: true
            when: $target.is($source)
            ops: {op: apply_affect, target: self, affect: d20_gut_wounds, stacks: $blow.amount}
      on_event:
        OnTurnEnd:
          - op: if
            when: stacks(d20_gut_wounds) >= <damage>
            then:
              op: either
              if: {op: check, target: source, check: d20_save, with: {stat: con, dc: <dc>}}
              else:
                op: remove_affect
                area: all
                where: $target.has_affect(<self>, $source)
                affect: <self>
          - {op: remove_affect, affect: d20_gut_wounds}
  d20_gut_wounds: {name: damage dealt from inside, harmful: false, stacking: stack, duration: 1}
  d20_blood_drunk: {name: blood drunk, harmful: false, stacking: stack}

ability_defs:
  d20_wait:
    name: Wait
    description: A turn with nobody to attack.
    kind: skill
