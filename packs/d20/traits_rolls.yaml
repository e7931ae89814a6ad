# Traits that sway attack rolls and saves.

attribute_defs:
  d20_in_turn: {description: 1 during the turn of one who is reckless.}

formula_defs:
  d20_flanked: count_of(allies, distance($target) <= 1 and not prevented(act)) > (distance($target) <= 1)

  # The attack roll calls these two.
  d20_trait_advantage: >-
    has_affect(pack_tactics) and d20_flanked()
    or has_affect(blood_frenzy) and not $check.has_tag(ranged) and $target.hp < $target.hp.max
    or has_affect(d20_off_guard) and d20_in_turn and not $check.has_tag(ranged)
    or has_affect(grappler) and d20_holds()
    or has_affect(ambusher) and $target.has_tag(unawares)
    or has_affect(assassinate) and is_fighting() and $round == 0
    and ($target.has_affect(surprised) or not $target.has_affect(d20_has_acted))
    or $target.has_affect(averting_eyes) and has_tag(gazer)
  d20_trait_disadvantage: >-
    has_tag(shuns_sunlight) and has_affect(sunlit)
    or has_affect(light_sensitivity) and has_tag(brightly_lit)
    or has_affect(averting_eyes) and $target.has_tag(gazer)

affect_defs:
  pack_tactics: {description: Attacks with advantage while an ally is beside the target.}
  blood_frenzy: {description: Attacks the wounded with advantage in melee.}
  grappler: {description: Attacks with advantage one whom it holds.}
  ambusher: {description: Attacks with advantage one whom the fight took by surprise.}
  assassinate:
    description: Attacks with advantage one who is yet to act, and its hits on the surprised are criticals.
    # If any formula read `combat_order`, `odds` would have to try every roll of initiative.
    on_reaction:
      BeforeTurn: {by: enemy, passive: true, when: $round == 0, ops: {op: apply_affect, target: other, affect: d20_has_acted}}
  d20_has_acted: {name: on guard, harmful: false, dispellable: false, duration: 1 round}

  reckless:
    description: In each turn that it can act, it drops its guard to attack with advantage in melee.
    on_event:
      OnTurn:
        - {op: set_attribute, attr: d20_in_turn, amount: 1}
        - op: if
          when: prevented(act)
          then: {op: remove_affect, affect: d20_off_guard}
          else: {op: apply_affect, affect: d20_off_guard}
      OnTurnEnd: {op: set_attribute, attr: d20_in_turn, amount: 0}
      OnLeaveCombat: {op: remove_affect, affect: d20_off_guard}
  d20_off_guard: {name: recklessness, tags: [exposed], stacking: ignore, dispellable: false}

  aversion:
    description: Damage of this type hampers it until the end of its next turn.
    params: [type]
    on_event:
      OnDamageTaken: {op: if, when: $blow.has_tag(<type>), then: {op: apply_affect, affect: d20_flinching}}
  d20_flinching: {name: a flinch, harmful: true, tags: [hampered, faltering], turns: 1}

  magic_resistance: {description: Saves with advantage against anything tagged `magic`.}
  evasion:
    description: Where a Dexterity save halves damage, it takes none on a success and half on a failure.
    tags: [evasion]

  # Advantage on saves against one peril or another.
  d20_steady:
    params: [against]
    on_reaction:
      BeforeRoll:
        - for_each: {peril: <against>}
          by: self
          passive: true
          when: $check.has_tag(save) and $check.has_tag(<peril>)
          ops: {op: adjust, boon: 1}
  brave: {extends: d20_steady, with: {against: [frightened]}}
  dark_devotion: {extends: d20_steady, with: {against: [charmed, frightened]}}
  fey_ancestry: {extends: d20_steady, with: {against: [charmed]}, tags: [sleepless]}
  turn_resistance: {extends: d20_steady, with: {against: [turning]}}
  two_heads: {extends: d20_steady, with: {against: [blinded, charmed, deafened, frightened, stunned, unconscious]}}
  duergar_resilience: {extends: d20_steady, with: {against: [spell, poison, poisoned, charmed, paralyzed]}}

  d20_advantage_on_saves:
    params: [when]
    on_reaction:
      BeforeRoll: {by: self, passive: true, when: $check.has_tag(save) and <when>, ops: {op: adjust, boon: 1}}
  sure_footed:
    extends: d20_advantage_on_saves
    with: {when: $check.has_tag(prone) and $check.has_tag(bodily)}
  gnome_cunning:
    extends: d20_advantage_on_saves
    with: {when: $check.has_tag(magic) and not ($check.has_tag(bodily) or $check.has_tag(con))}

  turn_defiance:
    description: It and its undead allies nearby save with advantage against being turned.
    params: [radius]
    on_reaction:
      BeforeRoll:
        by: [self, ally]
        range: <radius>
        passive: true
        when: $check.has_tag(turning) and $other.has_tag(undead)
        ops: {op: adjust, boon: 1}

  steadfast:
    description: Fear has no hold on it while it can see an ally nearby.
    params: [radius]
    on_event:
      OnApplyAffect: &take_heart
        op: if
        when: has_tag(frightened) and not has_tag(blinded) and count_of(allies, distance($actor) <= <radius>) > 1
        then: {op: dispel, category: frightened}
      OnTurn: *take_heart
