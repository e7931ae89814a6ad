# What ties an affect or a field to its source: `spares_source`, concentration and `is`.
pack: bonds
depends: [./arena]
rules: {pulse: 1s, round: 2}
affect_defs:
  smitten: {spares_source: true}
  misted: {concentration: true}
  wet: {}
  chant: {concentration: true}
  signed:
    tick_every: 1
    on_tick: {op: set_attribute, attr: note, amount: 10 * is($source) + $source.is($source)}
ability_defs:
  zap: {target: enemy, on_resolve: {op: deal_damage, amount: 5}}
  blast: {on_resolve: {op: deal_damage, amount: 5, area: enemies}}
  mist: {on_resolve: [{op: field, affect: misted, reaches: all}, {op: apply_affect, affect: chant}]}
creature_defs:
  witch: {abilities: [zap, blast, mist]}

scenario_defs:
  the bearer cannot harm the source by a swing, an ability or an area, and the source can harm it:
    cast: {thrall: {creature: witch, team: heroes}, siren: brute, other: brute}
    steps:
      - affect: {actor: siren, target: thrall, affect: smitten}
      - swing: {actor: thrall, target: siren, refused: protected}
      - use: {actor: thrall, ability: zap, target: siren, refused: protected}
      - use: {actor: thrall, ability: blast}
      - swing: {actor: siren, target: thrall}
      - expect: [$siren.hp == 30, $other.hp == 25, $thrall.hp == 27]
      - remove_affect: {target: thrall, affect: smitten}
      - use: {actor: thrall, ability: zap, target: siren}
      - expect: $siren.hp == 25

  the bearer turns to another foe, whatever threat the source has:
    cast: {thrall: {creature: brute, team: heroes}, siren: brute, other: witch}
    steps:
      - attack: {actor: siren, target: thrall}
      - damage: {actor: siren, target: thrall, amount: 9}
      - affect: {actor: siren, target: thrall, affect: smitten}
      - advance: 1 round
      - expect: [$thrall.is_targeting($siren), $siren.hp == 30]
      - attack: {actor: other, target: thrall}
      - advance: 1 round
      - expect: [$thrall.is_targeting($other), $other.hp == 27]

  a field of a concentration affect ends with the concentration, and another stays:
    cast: {witch: witch, other: brute}
    steps:
      - run: {actor: witch, ops: {op: field, affect: wet, reaches: all}}
      - use: {actor: witch, ability: mist}
      - expect: [$other.has_affect(misted), $witch.has_affect(chant)]
      - affect: {target: witch, affect: stun}
      - events: [{event: field_ended, affect: misted}]
      - expect: [not $other.has_affect(misted), $other.has_affect(wet)]

  such a field ends an earlier cast, and ends at the next one or its owner's death:
    cast: {witch: witch, other: brute}
    steps:
      - affect: {actor: witch, target: other, affect: chant}
      - run: {actor: witch, ops: {op: field, affect: misted, reaches: all}}
      - expect: [not $other.has_affect(chant), $other.has_affect(misted)]
      - affect: {actor: witch, target: other, affect: chant}
      - expect: not $other.has_affect(misted)
      - use: {actor: witch, ability: mist}
      - damage: {target: witch, amount: 30}
      - expect: not $other.has_affect(misted)

  an entity is itself and nobody else, even dead, and a missing one is nobody:
    cast: {one: brute, two: brute, three: brute, author: brute}
    steps:
      - expect: [$one.is($one), not $one.is($two)]
      - affect: {actor: one, target: one, affect: signed}
      - affect: {actor: author, target: two, affect: signed}
      - affect: {target: three, affect: signed}
      - damage: {target: author, amount: 30}
      - advance: 1
      - expect: [$one.note == 11, $two.note == 1, $three.note == 0]
