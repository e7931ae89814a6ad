# Stacks at once, the strongest, groups of modifiers, the size of wards, and reads by source.
pack: stacking
depends: [./arena]
rules: {pulse: 1s}
attribute_defs: {aim: 10}
affect_defs:
  venom:
    stacking: stack
    stack_scope: source
    max_stacks: 5
    duration: 4 * $magnitude
    on_apply: {op: modify_attribute, attr: note, amount: $magnitude}
  rot:
    stacking: stack
    stack_scope: source
    modifiers: [{attr: aim, value: "-stacks(rot, $source)"}]
    tick_every: 1
    on_tick: {op: deal_damage, amount: "stacks(rot, $source)"}
  might: {stacking: strongest, duration: 9, modifiers: [{attr: aim, value: 1}]}
  kept: {stacking: strongest, concentration: true, modifiers: [{attr: aim, value: 1}]}
  blessed: {modifiers: [{attr: aim, value: 2, group: luck}, {attr: aim, value: 1, group: luck}]}
  jinxed: {stacking: stack, modifiers: [{attr: aim, value: -1, group: luck}]}
  hexed: {modifiers: [{attr: aim, value: -2, group: luck}]}
  doubled: {modifiers: [{attr: aim, op: mul, value: 2, group: luck}]}
  swelling: {stacking: stack, modifiers: [{attr: aim, op: mul, value: 1.5, group: luck}]}
  halved: {modifiers: [{attr: aim, op: mul, value: 0.5, group: luck}]}
  plates: {stacking: stack, absorbs: 1.5}
  named: {stacking: stack, absorbs: $magnitude + stacks(named)}
  lasting: {stacking: extend, duration: 5, absorbs: 1d6}
item_defs:
  charm: {slot: neck, modifiers: [{attr: aim, value: 3, group: luck}]}

scenario_defs:
  several stacks are one application, floored and capped, and on_apply sees them all:
    cast: {hero: brute}
    steps:
      - run: {actor: hero, fails: true, ops: {op: apply_affect, affect: venom, stacks: 0.5}}
      - run: {actor: hero, ops: {op: apply_affect, affect: venom, stacks: 3.9, magnitude: 2}}
      - events: [{event: affect_applied, stacks: 3, magnitude: 2, duration: 8}]
      - run: {actor: hero, ops: {op: apply_affect, affect: venom, stacks: 3}}
      - expect: [$hero.stacks(venom) == 5, $hero.note == 6]
      - remove_affect: {target: hero, affect: venom}
      - run: {actor: hero, ops: {op: apply_affect, affect: venom, stacks: 99}}
      - expect: $hero.stacks(venom) == 5

  only a weaker one is ignored:
    cast: {hero: brute}
    steps:
      - affect: {target: hero, affect: might, magnitude: 0.3}
      - advance: 2
      - run: {actor: hero, fails: true, ops: {op: apply_affect, affect: might, magnitude: 0.2}}
      - no_events: [affect_applied]
      - expect: $hero.remaining(might) == 7
      - run: {actor: hero, ops: {op: apply_affect, affect: might, magnitude: 0.7 - 0.4}}
      - expect: $hero.remaining(might) == 9

  a weaker cast replaces one's own, and does not end it in vain against another's:
    cast: {hero: brute, pal: brute}
    steps:
      - affect: {actor: hero, target: hero, affect: kept, magnitude: 5}
      - affect: {actor: pal, target: pal, affect: kept}
      - affect: {actor: pal, target: hero, affect: kept, magnitude: 2}
      - expect: [$hero.aim == 15, $pal.aim == 11]
      - affect: {actor: hero, target: hero, affect: kept, magnitude: 2}
      - expect: $hero.aim == 12

  a group counts its best and worst add, and its best and worst mul:
    cast: {hero: brute}
    steps:
      - affect: {target: hero, affect: blessed}
      - expect: $hero.aim == 12
      - give: {actor: hero, item: charm}
      - equip: {actor: hero, item: charm}
      - affect: {target: hero, affect: hexed}
      - run: {actor: hero, ops: {op: apply_affect, affect: jinxed, stacks: 5}}
      - expect: $hero.aim == 8
      - affect: {target: hero, affect: doubled}
      - affect: {target: hero, affect: halved}
      - affect: {target: hero, affect: swelling}
      - expect: $hero.aim == 8
      - affect: {target: hero, affect: swelling}
      - expect: $hero.aim == 9
      - run: {actor: hero, ops: {op: remove_affect, affect: jinxed, stacks: 4}}
      - expect: $hero.aim == 11 * 2.25 / 2

  a ward counts its magnitude and stacks once each, and is never below 0:
    cast: {hero: brute}
    steps:
      - run: {actor: hero, ops: {op: apply_affect, affect: plates, stacks: 3, magnitude: 3}}
      - run: {actor: hero, ops: {op: apply_affect, affect: named, stacks: 3, magnitude: 4}}
      - expect: [$hero.absorbs(plates) == 13, $hero.absorbs(named) == 7]
      - run: {actor: hero, ops: {op: remove_affect, affect: plates, stacks: 1}}
      - expect: $hero.absorbs(plates) == 13
      - affect: {target: hero, affect: plates, magnitude: -1}
      - expect: $hero.absorbs(plates) == 0

  extending a ward rolls it again at its old magnitude:
    cast: {hero: brute}
    steps:
      - rolls: [6, 2]
      - affect: {target: hero, affect: lasting, magnitude: 2}
      - affect: {target: hero, affect: lasting, magnitude: 9}
      - expect: $hero.absorbs(lasting) == 4

  reads by source know the dead and the gone:
    cast: {hero: brute, asp: brute, wasp: brute}
    steps:
      - run: {actor: asp, target: hero, ops: {op: apply_affect, affect: venom, stacks: 2, duration: 7}}
      - affect: {actor: wasp, target: hero, affect: venom}
      - affect: {target: hero, affect: venom}
      - despawn: {actor: asp}
      - expect:
          - $hero.stacks(venom) == 4 and $hero.stacks(venom, $asp) == 2
          - $hero.remaining(venom, $asp) == 7 and $hero.remaining(venom, $wasp) == 4
          - $hero.has_affect(venom, $wasp) and not $hero.has_affect(venom, $hero)

  an instance that names its own stacks by their source is not multiplied by them again:
    cast: {hero: brute, asp: brute, wasp: brute}
    steps:
      - run: {actor: asp, target: hero, ops: {op: apply_affect, affect: rot, stacks: 3}}
      - run: {actor: wasp, target: hero, ops: {op: apply_affect, affect: rot, stacks: 2}}
      - advance: 1
      - expect: [$hero.aim == 5, $hero.hp == 25]

  own removes only the actor's instance:
    cast: {hero: brute, asp: brute, wasp: brute}
    steps:
      - run: {actor: asp, target: hero, ops: {op: apply_affect, affect: rot, stacks: 3}}
      - run: {actor: wasp, target: hero, ops: {op: remove_affect, affect: rot, own: true}, fails: true}
      - run: {actor: wasp, target: hero, ops: {op: apply_affect, affect: rot, stacks: 2}}
      - run: {actor: asp, target: hero, ops: {op: remove_affect, affect: rot, own: true}}
      - expect: $hero.stacks(rot) == 2

  a dispel may begin with the oldest:
    cast: {hero: brute}
    steps:
      - affect: {target: hero, affect: glow}
      - affect: {target: hero, affect: root}
      - run: {actor: hero, ops: {op: dispel, count: 1, oldest_first: true}}
      - expect: [not $hero.has_affect(glow), $hero.has_affect(root)]

  the area all has the actor in it:
    cast: {hero: {creature: brute, team: heroes}, asp: brute}
    steps:
      - run: {actor: hero, ops: {op: deal_damage, area: all, amount: 4}}
      - expect: [$hero.hp == 26, $asp.hp == 26]
