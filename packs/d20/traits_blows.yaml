# Traits that add to a creature's attacks. One that goes with a certain attack names a tag of that attack.

attribute_defs:
  d20_gap: {description: Squares to its opponent before it moved; -1 until its first turn off the map.}
  d20_moved: {description: 1 while it has a run-up that no charge has used.}
  d20_opening: {description: 1 if its last attack roll allows a sneak attack.}
  d20_sneak_attack_dealt: {description: 1 once it has been used in this turn.}
  d20_martial_advantage_dealt: {description: 1 once it has been used in this turn.}
  d20_foes_standing: {description: How many enemies stood when it first struck in this turn.}

formula_defs:
  d20_melee_hit: $blow.has_tag(swing) and not $blow.has_tag(ranged)
  d20_weapon_hit: $blow.has_tag(swing) and not $blow.has_tag(spell)
  # For a tactic that picks the attack to charge with.
  d20_has_run: {params: [squares], value: d20_moved and d20_gap - distance($target) >= squares}

affect_defs:
  magic_weapons: {description: Its attacks count as magical.}

  d20_runner:
    description: Keeps count of how far it has closed on its opponent. Off the map, it comes running into its first turn.
    params: []
    on_event:
      OnEnterCombat:
        - {op: set_attribute, attr: d20_moved, amount: 0}
        - {op: set_attribute, attr: d20_gap, amount: "if(distance($other) == 0, -1, distance($other))"}
      OnMove: {op: set_attribute, attr: d20_moved, amount: is_fighting()}
      OnTurn:
        op: if
        when: d20_gap < 0 and not prevented(move)
        then: [{op: set_attribute, attr: d20_gap, amount: 1000}, {op: set_attribute, attr: d20_moved, amount: 1}]
        else: {op: if, when: not d20_moved, then: {op: set_attribute, attr: d20_gap, amount: distance($other)}}
      OnTurnEnd:
        - {op: set_attribute, attr: d20_moved, amount: 0}
        - {op: set_attribute, attr: d20_gap, amount: distance($other)}
      OnLeaveCombat: {op: set_attribute, attr: d20_moved, amount: 0}

  pounce:
    description: After a run, a hit knocks down one who fails a Strength save, and `follow_up` is made on the prone.
    params: {attack: , run: 4, dc: , follow_up: []}
    extends: d20_runner
    on_reaction:
      AfterDamage:
        by: self
        passive: true
        when: $blow.has_tag(<attack>) and d20_has_run(<run>)
        ops:
          op: sequence
          ops:
            - {op: set_attribute, target: self, attr: d20_moved, amount: 0}
            - {op: if, when: <dc> > 0 and $target.hp > 0}
            - op: combined
              ops:
                - op: either
                  if: {op: check, check: d20_save, with: {stat: str, dc: <dc>, against: [prone]}}
                  else: {op: apply_affect, affect: prone}
                - {op: if, when: $target.has_tag(prone), then: <follow_up>}

  charge:
    description: After a run, a hit deals more damage. With a `dc`, it may knock down too.
    params: {attack: , run: 4, damage: , type: , dc: 0}
    extends: pounce
    with: {attack: <attack>, run: <run>, dc: <dc>}
    on_reaction:
      BeforeDamage:
        by: self
        passive: true
        when: $blow.has_tag(<attack>) and d20_has_run(<run>)
        ops: {op: add_damage, amount: <damage>, type: <type>}

  d20_once_a_turn:
    params: [damage, when, dealt]
    on_event:
      OnTurn: &afresh {op: set_attribute, attr: <dealt>, amount: 0}
      OnTurnEnd: *afresh
      OnLeaveCombat: *afresh
    on_reaction:
      BeforeDamage:
        by: self
        passive: true
        when: d20_weapon_hit() and not <dealt> and <when>
        ops:
          - {op: add_damage, amount: <damage>}
          - {op: set_attribute, target: self, attr: <dealt>, amount: is_fighting()}

  martial_advantage:
    description: Once a turn, deals more damage to one who has an ally of its beside it.
    params: [damage]
    extends: d20_once_a_turn
    with: {damage: <damage>, when: d20_flanked(), dealt: d20_martial_advantage_dealt}

  sneak_attack:
    description: Once a turn, deals more damage with advantage or with an ally beside the target, but never with disadvantage.
    params: [damage]
    extends: d20_once_a_turn
    with: {damage: <damage>, when: d20_opening, dealt: d20_sneak_attack_dealt}
    on_reaction:
      BeforeRoll:
        by: self
        passive: true
        when: $check.has_tag(attack)
        ops:
          - {op: read, value: (d20_advantage() > 0) - (d20_disadvantage() > 0) + d20_flanked() > 0}
          - {op: set_attribute, target: self, attr: d20_opening, amount: $value}

  surprise_attack:
    description: Deals more damage, in the first round, to one whom the fight took by surprise.
    params: [damage]
    on_reaction:
      BeforeDamage:
        by: self
        passive: true
        when: $blow.has_tag(swing) and $target.has_tag(unawares)
        ops: {op: add_damage, amount: <damage>}

  rampage:
    description: A turn in which it felled an enemy in melee ends with `attack`, on the nearest one that stands.
    params: [attack]
    on_event:
      OnTurn: {op: set_attribute, attr: d20_foes_standing, amount: 0}
      OnTurnEnd:
        op: if
        when: count_of(enemies, hp > 0) < d20_foes_standing
        then: {op: combined, area: enemies, where: $target.hp > 0, order: nearest, limit: 1, ops: <attack>}
    on_reaction:
      BeforeDamage:
        by: self
        passive: true
        when: d20_melee_hit() and d20_foes_standing == 0
        ops: {op: set_attribute, target: self, attr: d20_foes_standing, amount: "count_of(enemies, hp > 0)"}

  divine_eminence:
    description: Spends a 1st-level slot as it attacks in melee, for more damage on its hits in that turn.
    params: {damage: , type: radiant}
    on_reaction:
      BeforeRoll:
        by: self
        passive: true
        when: $check.has_tag(attack) and not ($check.has_tag(ranged) or $check.has_tag(spell) or has_affect(d20_eminent))
        costs: [{resource: slots_1, amount: 1}]
        ops: {op: apply_affect, target: self, affect: d20_eminent}
      BeforeDamage:
        by: self
        passive: true
        when: has_affect(d20_eminent) and d20_melee_hit() and d20_weapon_hit()
        ops: {op: add_damage, amount: <damage>, type: <type>}
  d20_eminent:
    name: divine eminence
    duration: 1 round
    on_event:
      OnTurnEnd: {op: remove_affect, affect: d20_eminent}

  berserk:
    description: >-
      A turn begun at `below` hit points or fewer sends it berserk on a 6. Until it is healed in full,
      it then spends its turns on the nearest creature, friend or foe.
    params: [below]
    on_reaction:
      BeforeTurn:
        by: self
        passive: true
        ops:
          - op: if
            when: not has_affect(d20_frenzied) and hp <= <below> and 1d6 == 6
            then: {op: apply_affect, target: self, affect: d20_frenzied}
          - op: if
            when: has_affect(d20_frenzied) and not prevented(act)
            then:
              - op: repeat
                area: everyone
                where: count_of(everyone, distance($actor) < $target.distance($actor)) == 0
                order: random
                limit: 1
                times: attacks
                ops: {op: attack}
              - {op: apply_affect, target: self, affect: d20_idle}
  d20_frenzied:
    name: a berserk rage
    dispellable: false
    on_event:
      OnHealed: {op: if, when: hp == hp.max, then: {op: remove_affect, affect: d20_frenzied}}

  consume_life:
    description: Ends its turn by draining one beside it who lies at 0 hit points.
    params: {dc: , healing: , radius: 1}
    on_event:
      OnTurnEnd:
        op: either
        area: enemies
        radius: <radius>
        where: $target.hp == 0 and not prevented(act)
        limit: 1
        if: {op: check, check: d20_save, with: {stat: con, dc: <dc>, against: [magic]}}
        else: [{op: kill}, {op: heal, target: self, amount: <healing>}]
