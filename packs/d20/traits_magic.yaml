# Traits that answer spells, or that are magic of their own.

attribute_defs:
  d20_shifted: {description: 1 if it has changed planes in this turn.}

affect_defs:
  limited_magic_immunity:
    description: Spells of 6th level or lower fail if aimed at it alone. Against the rest of them it saves, and takes no damage.
    damage_taken_mult:
      all: not $blow.has_tag(spell) or $blow.has_tag(level_7) or $blow.has_tag(level_8) or $blow.has_tag(level_9)
    harmful: false
    on_reaction:
      BeforeCastCommit:
        by: enemy
        against: self
        passive: true
        when: >-
          $cast.has_tag(spell)
          and not ($cast.has_tag(area) or $cast.has_tag(level_7) or $cast.has_tag(level_8) or $cast.has_tag(level_9))
        ops: {op: cancel}
      BeforeRoll:
        - by: self
          passive: true
          when: $check.has_tag(save) and d20_lesser_spell()
          ops: {op: adjust, total: d20_turned_aside()}
        - against: self
          passive: true
          when: $check.has_tag(attack) and d20_lesser_spell()
          ops: {op: adjust, dc: d20_turned_aside()}

  reflective_carapace:
    description: Magic missiles, line spells and ranged spell attacks do not damage it. On a 6 they strike their caster.
    on_reaction:
      OnDamageTaken:
        against: self
        passive: true
        when: $blow.has_tag(spell) and ($blow.has_tag(ranged) or $blow.has_tag(line) or $blow.has_tag(magic_missile))
        ops: {op: if, when: 1d6 == 6, then: {op: redirect, target: other}, else: {op: cancel}}

  antimagic_susceptibility:
    description: Dispel Magic knocks it out for a minute, unless it saves.
    on_reaction:
      BeforeCastCommit:
        against: self
        passive: true
        when: $cast.has_tag(dispel_magic)
        ops:
          op: either
          if: {op: check, check: d20_save, with: {stat: con, dc: $other.spell_dc, against: [magic, spell]}}
          else: {op: apply_affect, affect: d20_dormant}
  d20_dormant:
    extends: unconscious
    name: dormancy
    category: dormant   # so that it reaches a construct that cannot be unconscious otherwise
    duration: 10 rounds

  freedom_of_movement: {tags: [never_grappled, never_restrained], grants_immunity: [grappled, restrained]}

  ethereal_jaunt:
    description: Changes planes once a turn. It slips away after one turn, and comes back as the next begins.
    on_event:
      OnTurn:
        - {op: set_attribute, attr: d20_shifted, amount: has_affect(d20_phased)}
        - {op: remove_affect, affect: d20_phased}
      OnTurnEnd:
        op: if
        when: is_fighting() and not (d20_shifted or prevented(act))
        then: {op: apply_affect, affect: d20_phased}
  d20_phased:
    description: Is on another plane, where nothing from this one reaches it.
    name: etherealness
    harmful: false
    dispellable: false
    prevents: [react]
    turns: 1   # to end it with the fight
    damage_taken_mult: {all: 0}
    on_reaction:
      BeforeRoll:
        - {by: self, passive: true, when: $check.has_tag(save), ops: {op: adjust, total: d20_turned_aside()}}
        - {against: self, passive: true, when: $check.has_tag(attack), ops: {op: adjust, dc: d20_turned_aside()}}

  mist_form:
    description: Cannot act, is harmed only by magic and sunlight, and saves with advantage for its body.
    extends: d20_advantage_on_saves
    with: {when: $check.has_tag(bodily) or $check.has_tag(con)}
    harmful: false
    prevents: [act]
    damage_taken_mult:
      all: $blow.has_tag(magic) or $blow.has_tag(sunlight) or $source.has_affect(magic_weapons)

formula_defs:
  d20_lesser_spell: >-
    $check.has_tag(spell) and not ($check.has_tag(level_7) or $check.has_tag(level_8) or $check.has_tag(level_9))
