# Monsters' reactions. Each takes the one reaction of its round.

affect_defs:
  parry:
    description: Adds to its armour class against a melee attack that this would turn.
    params: [bonus]
    on_reaction:
      AfterRoll:
        name: Parry
        against: self
        when: >-
          $check.has_tag(attack) and $check.is(hit) and $check.margin < <bonus>
          and not $check.has_tag(ranged) and d20_sees_other()
        costs: &reaction [{resource: reactions, amount: 1}]
        ops: {op: adjust, dc: <bonus>}

  rock_catching:
    description: Catches, with a Dexterity save, an attack tagged `rock` that has hit it.
    params: [dc]
    on_reaction:
      OnDamageTaken:
        name: Rock Catching
        against: self
        when: $blow.has_tag(rock) and $blow.has_tag(ranged)
        costs: *reaction
        ops:
          op: either
          if: {op: check, check: d20_save, with: {stat: dex, dc: <dc>}}
          then: {op: adjust, amount: -$blow.amount_of(bludgeoning)}

  unnerving_mask:
    description: An enemy who starts its turn in sight of it saves, or is frightened for that turn.
    params: [radius, dc]
    on_reaction:
      BeforeTurn:
        name: Unnerving Mask
        by: enemy
        range: <radius>
        when: d20_is_seen() and d20_sees_other() and not ($other.has_tag(never_frightened) or $other.prevented(act))
        costs: *reaction
        ops:
          op: either
          target: other
          if: {op: check, check: d20_save, with: {stat: wis, dc: <dc>, against: [frightened]}}
          else: {op: apply_affect, affect: d20_unnerved}
  d20_unnerved:
    extends: frightened
    name: frightened
    turns: 1   # to end it with the fight
    on_event:
      OnTurnEnd: {op: remove_affect, affect: d20_unnerved}

  guardian_shield:
    description: Adds to the armour class of the ally beside it who has `guardians_amulet`.
    params: {bonus: , radius: 1}
    on_reaction:
      BeforeRoll:
        name: Shield
        against: ally
        range: <radius>
        when: $check.has_tag(attack) and $target.has_affect(guardians_amulet)
        costs: *reaction
        ops: {op: adjust, dc: <bonus>}

  split:
    description: >-
      Damage of these types parts it in two, each a size smaller and with half its hit points.
      `creature` is the one that has this trait.
    params: {creature: , types: , least_hp: 10, least_size: 3}
    on_event:
      OnSpawn:
        op: if
        when: $other.has_tag(splitting)
        then:
          - {op: set_attribute, attr: size, amount: $other.size}
          - {op: set_attribute, attr: max_hp, amount: $other.hp}
          - {op: apply_affect, target: other, affect: d20_parted}
    tags: [splitting]
    on_reaction:
      BeforeDamage:
        - for_each: {type: <types>}
          name: Split
          against: self
          when: $blow.amount_of(<type>) > 0 and hp >= <least_hp> and size >= <least_size>
          costs: *reaction
          ops:
            - {op: set_attribute, attr: size, amount: size - 1}
            - {op: set_attribute, attr: max_hp, amount: floor(hp / 2)}
            - {op: summon, creature: <creature>}
      # What is summoned goes with its summoner. So the piece that it made dies in its place, and it
      # lives on as that piece.
      AfterDamage:
        against: self
        passive: true
        when: hp == 0
        ops:
          op: combined
          area: allies
          where: has_affect(d20_parted, $target) and $target.hp > 0
          limit: 1
          ops:
            - {op: read, value: $target.hp, as: left}
            - {op: read, value: $target.hp.max, as: most}
            - {op: read, value: $target.size, as: bulk}
            - {op: set_attribute, target: self, attr: size, amount: $bulk}
            - {op: set_attribute, target: self, attr: max_hp, amount: $most}
            - {op: set_resource, target: self, resource: hp, amount: $left}
            - {op: deal_damage, amount: $left}
  d20_parted: {name: a twin, description: Its source is a piece that split from it., stack_scope: source, dispellable: false}

  reactive:
    description: Has its reaction again in every turn.
    on_reaction:
      BeforeTurn:
        by: anyone
        passive: true
        when: reactions < 1
        ops: {op: set_resource, target: self, resource: reactions, amount: 1}

  reactive_heads:
    description: Has a reaction for each of its `heads`.
    on_event:
      OnRoundStart:
        - {op: set_attribute, attr: max_reactions, amount: heads}
        - {op: set_resource, resource: reactions, amount: heads}

  # An opportunity attack looks for the tag.
  flyby: {description: Provokes no opportunity attack., tags: [unprovoking]}
  nimble_escape: {description: Disengages before it leaves., tags: [unprovoking]}
