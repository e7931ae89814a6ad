# An ability's uses: spending them, setting them, and their coming back.
pack: uses
rules: {pulse: 1s, default_profile: meek}

attribute_defs: {max_hp: 100, max_mana: 20, zeal: 2, pace: 3, x: 0}
pool_defs:
  hp: {max_attr: max_hp, vital: true}
  mana: {max_attr: max_mana}
combat_profile_defs:
  meek: {unarmed_dice: 0}
affect_defs:
  sceptic: {on_reaction_lua: {BeforeCastCommit: 'rx:cancel()'}}
  curse: {tick_every: 20, on_tick: {op: set_attribute, attr: x, amount: $source.uses(blink) * 100 + $source.cooldown(blink)}}
ability_defs:
  pray: {uses: zeal, cast_time: 1, on_resolve: {op: modify_attribute, attr: x, amount: 1}}
  blink: {uses: zeal, cooldown: 5, on_resolve: {op: set_attribute, attr: x, amount: uses(blink)}}
  breathe: {uses: 1, cooldown: 1d6, on_resolve: {op: emit, name: roar}}
  wink: {uses: 1, cooldown: 0, on_resolve: {op: emit, name: wink}}
  nod: {on_resolve: {op: emit, name: nod}}
creature_defs:
  monk: {abilities: [pray, blink, breathe, wink, nod]}

scenario_defs:
  a use is gone before the ability resolves, and the cooldown is told only with the last:
    cast: {ann: monk}
    steps:
      - use: {actor: ann, ability: blink}
      - events: [action_committed, {event: uses, ability: blink, left: 1, max: 2, next: 5}]
      - no_events: [cooldown]
      - expect: [$ann.x == 1, $ann.cooldown(blink) == 0]
      - advance: 2
      - use: {actor: ann, ability: blink}
      - events: [{event: uses, left: 0}, {event: cooldown, ability: blink, duration: 3}]
      - use: {actor: ann, ability: blink, refused: cooldown}

  spending one on the way back keeps the beat, and a full stock starts it anew:
    cast: {ann: {creature: monk, attributes: {zeal: 3}}}
    steps:
      - run: {actor: ann, ops: {op: set_uses, ability: blink, amount: 0}}
      - events: [{event: cooldown, duration: 5}]
      - advance: 12
      - use: {actor: ann, ability: blink}
      - events: [{event: uses, left: 1, next: 3}]
      - advance: 10
      - expect: $ann.uses(blink) == 3
      - use: {actor: ann, ability: blink}
      - events: [{event: uses, left: 2, next: 5}]

  with no cooldown none comes back, and there is no time to tell:
    cast: {ann: {creature: monk, attributes: {zeal: 1}}}
    steps:
      - use: {actor: ann, ability: pray}
      - advance: 500
      - no_events: [cooldown]
      - expect: [$ann.uses(pray) == 0, $ann.cooldown(pray) == 0]
      - use: {actor: ann, ability: pray, refused: cooldown}

  a cooldown may be rolled, and one of 0 gives the use straight back:
    cast: {ann: monk}
    steps:
      - rolls: [4]
      - use: {actor: ann, ability: breathe}
      - use: {actor: ann, ability: wink}
      - expect: [$ann.cooldown(breathe) == 4, $ann.uses(wink) == 1]

  a countered cast and a resolve spend none:
    cast: {ann: monk, bob: monk}
    steps:
      - affect: {target: bob, affect: sceptic}
      - use: {actor: ann, ability: blink}
      - events: [{event: action_cancelled, reason: countered}]
      - resolve: {actor: ann, ability: blink}
      - expect: $ann.uses(blink) == 2

  what is spent stays spent as the most rises and falls:
    cast: {ann: monk}
    steps:
      - run: {actor: ann, ops: {op: set_uses, ability: blink, amount: 0}}
      - write: {actor: ann, attributes: {zeal: 3.9}}
      - expect: $ann.uses(blink) == 1
      - write: {actor: ann, attributes: {zeal: 1}}
      - expect: [$ann.uses(blink) == 0, $ann.cooldown(blink) == 10]
      - advance: 10
      - expect: $ann.uses(blink) == 1
      - write: {actor: ann, attributes: {zeal: 0}}
      - use: {actor: ann, ability: blink, refused: cooldown}

  a wind-up that has lost its use still commits, and owes none:
    cast: {ann: monk}
    steps:
      - use: {actor: ann, ability: pray}
      - run: {actor: ann, ops: {op: set_uses, ability: pray, amount: -3}}
      - advance: 1
      - write: {actor: ann, attributes: {zeal: 3}}
      - expect: [$ann.x == 1, $ann.uses(pray) == 1]

  set_uses is gated only when it lowers:
    cast: {ann: {creature: monk, player: true}, bob: {creature: monk, player: true}}
    steps:
      - run: {actor: bob, target: ann, ops: {op: set_uses, ability: pray, amount: 1}, fails: true}
      - run: {actor: ann, ops: {op: set_uses, ability: pray, amount: 0}}
      - run: {actor: bob, target: ann, ops: {op: set_uses, ability: pray, amount: 1.9}}
      - expect: $ann.uses(pray) == 1

  set_uses keeps the time of the next, unless it fills them:
    cast: {ann: monk}
    steps:
      - use: {actor: ann, ability: blink}
      - advance: 3
      - run: {actor: ann, ops: {op: set_uses, ability: blink, amount: 0}}
      - expect: $ann.cooldown(blink) == 2
      - run: {actor: ann, ops: {op: set_uses, ability: blink, amount: 2}}
      - use: {actor: ann, ability: blink}
      - events: [{event: uses, next: 5}]

  set_cooldown sets when the next comes back:
    cast: {ann: monk}
    steps:
      - run: {actor: ann, ops: {op: set_cooldown, ability: blink, duration: 9}}
      - no_events: [cooldown]
      - use: {actor: ann, ability: blink}
      - run: {actor: ann, ops: {op: set_cooldown, ability: blink, duration: 9}}
      - no_events: [cooldown]
      - use: {actor: ann, ability: blink}
      - expect: $ann.cooldown(blink) == 9
      - run: {actor: ann, ops: {op: set_cooldown, ability: blink, duration: 0}}
      - expect: $ann.uses(blink) == 1
      - advance: 5
      - expect: $ann.uses(blink) == 2
      - run: {actor: ann, ops: [{op: set_uses, ability: pray, amount: 0}, {op: set_cooldown, ability: pray, duration: 2}]}
      - events: [{event: cooldown, ability: pray, duration: 2}]
      - advance: 50
      - expect: $ann.uses(pray) == 1

  the uses of a source that is gone stand as they were:
    cast: {ann: monk, bob: monk}
    steps:
      - run: {actor: ann, ops: {op: set_uses, ability: blink, amount: 0}}
      - advance: 1
      - affect: {actor: ann, target: bob, affect: curse}
      - despawn: {actor: ann}
      - advance: 20
      - expect: $bob.x == 4
