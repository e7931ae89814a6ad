pack: scripted_reactions
depends: [./arena]
attribute_defs: {crit_mult: 1, crit_dice: 1}
check_defs:
  leap: {dice: 1d20, vs: 10, boon_dice: 2d20kh1, bane_dice: 2d20kl1}
  pool: {dice: 3d6, vs: 10, bands: [{label: great, min: 16}, {label: fine, margin_min: 0}, {label: fail}]}
damage_type_defs: {frost: {}}
combat_profile_defs:
  keen: {to_hit: {dice: 1d20, vs: 10, bands: [{label: crit, face_eq: 20}, {label: hit, margin_min: 0}, {label: miss}]}}
affect_defs:
  seer:
    on_reaction_lua:
      AfterRoll: 'self:send(`{table.concat(ev.faces, " ")} {ev.band} {ev.success} {ev.total}`)'
  lucky: {on_reaction_lua: {AfterRoll: 'if not ev.success then rx:reroll() end'}}
  luckier: {on_reaction_lua: {AfterRoll: 'rx:modify("total", 1) rx:reroll("higher") rx:reroll("higher")'}}
  blessed: {on_reaction_lua: {BeforeRoll: 'rx:modify("boon", 1) rx:modify("total", 2) rx:modify("dc", -1) rx:modify("ac", 50)'}}
  jinx: {on_reaction_lua: {BeforeRoll: 'rx:modify("bane", 1) rx:modify("total", -2) rx:modify("ac", 3)'}}
  meddler: {on_reaction_lua: {AfterRoll: 'rx:modify("total", 100) rx:modify("ac", 10) rx:modify("dc", 1)'}}
  heckler:
    on_reaction:
      AfterRoll:
        by: enemy
        ops:
          - {op: lua, code: 'rx:modify("total", -4) rx:modify("ac", 1) self:send(`{ev.roller:id()} {ev.target:id()} {ctx.target:id()} {ctx.actor:id()} {ev.affect_source:id()} {ev.total}`)'}
          - {op: set_attribute, target: self, attr: note, amount: $check.margin}
  brand:
    on_reaction_lua:
      BeforeDamage: |
        rx:add_damage{dice = "1d6+1", type = "burn"}
        rx:add_damage{amount = 2, type = "frost", critical = false}
        rx:modify("amount", 1)
        self:send(tostring(ev.amount))
  double: {on_reaction_lua: {BeforeDamage: 'rx:modify("mult", 4) rx:modify("mult", 0.5) self:send(tostring(ev.amount))'}}
  thick: {on_reaction_lua: {OnDamageTaken: 'rx:modify("amount", -4)'}}
  tally:
    on_reaction_lua:
      BeforeDamage: require("parts")("before", ev)
      OnDamageTaken: require("parts")("taken", ev)
      AfterDamage: require("parts")("after", ev)
  shelter:
    on_reaction:
      OnDamageTaken: {against: ally, ops: {op: lua, code: 'if ev.amount > 4 then rx:replace_target(self) else rx:cancel() end'}}
  mourner:
    on_reaction_lua:
      AfterDeath: 'self:send(`{ev.killer:id()} {ev.target:id()} {ev.tags.burn}`)'
  census:
    on_event_lua:
      OnHealed: |
        local function ids(all)
          for place, one in all do all[place] = one:id() end
          return table.concat(all)
        end
        self:send(`{ids(self:enemies())} {ids(self:allies())} {ids(ev.other:allies())} {self:allies()[1] == self}`)
  bleed: {stacking: stack, max_stacks: 9, stack_scope: source, duration: 10}
  echo: {on_reaction_lua: {AfterDamage: 'if ev.target == self then self:call("bolt", ev.source) end'}}
script_defs:
  parts: |
    return function(when, ev)
      for _, part in ev.parts do when ..= ` {part.type}={part.amount}` end
      self:send(when)
    end
  counter: |
    local count = 0
    return {next = function() count += 1 return count end}
  twice: |
    local counter = require("counter")
    return function() counter.next() return counter.next() end
creature_defs:
  fencer: {combat_profile: keen, weapon: {dice: 3, type: cut}}
ability_defs:
  bolt: {target: enemy, tags: [magic], cooldown: 8, costs: [{resource: mana, amount: 5}], on_resolve: {op: deal_damage, amount: 4}}
  burst: {on_resolve: {op: deal_damage, amount: 5, area: enemies, radius: 1}}
  aimed: {target: point, on_resolve: {op: lua, code: 'self:call("burst", ctx.target)'}}
  wild: {target: point, on_resolve: {op: lua, code: 'self:call("burst", self:enemies()[1])'}}
  again: {on_resolve: [{op: modify_attribute, attr: tally, amount: 1}, {op: lua, code: 'self:call("again", self)'}]}
  fork: {on_resolve: [{op: modify_attribute, attr: tally, amount: 1}, {op: lua, code: 'for _ = 1, 9 do self:call("fork", self) end'}]}
  count: {on_resolve: {op: lua, code: 'self:send(`{require("twice")()} {require("counter").next()}`)'}}
scenario_defs:
  a script sees the faces and the band that would win, as those before it left them:
    cast: &two {a: {creature: fencer, team: red}, b: brute}
    steps:
      - affect: {target: a, affect: lucky}
      - affect: {target: a, affect: seer}
      - rolls: [2, 6, 3, 1, 2, 1, 5, 6, 6]
      - run: {actor: a, ops: {op: check, check: pool}}
      - events: [{event: message, text: 6 3 2 fine true 11}]
      - run: {actor: a, ops: {op: check, check: pool}}
      - events: [reaction, {event: message, text: 6 6 5 great true 17}]
  each reroll is made, and adjustments stay:
    cast: *two
    steps:
      - affect: {target: a, affect: luckier}
      - rolls: [3, 12, 7]
      - run: {actor: a, ops: {op: check, check: leap}}
      - events: [{event: check, total: 13}]
  before a roll either party changes anything, but ac is the other's:
    cast: *two
    steps:
      - affect: {target: a, affect: blessed}
      - rolls: [4, 7]
      - run: {actor: a, target: b, ops: {op: check, check: leap}}
      - events: [{event: check, total: 9, dc: 9}]
      - affect: {target: b, affect: jinx}
      - rolls: [6]
      - run: {actor: a, target: b, ops: {op: check, check: leap}, fails: true}
      - events: [{event: check, total: 6, dc: 12}]
  after a roll total is the roller's, ac the other's, and dc anyone's:
    cast: *two
    steps:
      - affect: {target: a, affect: meddler}
      - rolls: [5, 5]
      - run: {actor: a, target: b, ops: {op: check, check: leap}}
      - events: [{event: check, total: 105, dc: 11}]
      - run: {actor: b, target: a, ops: {op: check, check: leap}, fails: true}
      - events: [{event: check, total: 5, dc: 21}]
  an onlooker's lua op changes what its checkpoint heeds, and later ops see it:
    cast: {a: {creature: fencer, team: red}, b: brute, c: brute}
    steps:
      - affect: {actor: b, target: c, affect: heckler}
      - rolls: [12]
      - swing: {actor: a, target: b}
      - events: [{event: message, text: a b b c b 8}, {event: swing, outcome: miss}]
      - expect: $c.note == -3
  an onlooker's lua op cancels or redirects:
    cast: {b: brute, c: brute}
    steps:
      - affect: {target: c, affect: shelter}
      - damage: {target: b, amount: 4}
      - damage: {target: b, amount: 5}
      - expect: [$b.hp == 30, $c.hp == 25]
  added parts take the critical's dice and its multiplier, unless they decline:
    cast: {a: {creature: fencer, team: red, attributes: {crit_dice: 2, crit_mult: 2}}, b: {creature: brute, attributes: {max_hp: 50}}}
    steps:
      - affect: {target: a, affect: brand}
      - rolls: [12, 4]
      - swing: {actor: a, target: b}
      - events: [{event: message, text: "11"}]
      - expect: $b.hp == 50 - (3 + 1) - (4 + 1) - 2
      - rolls: [20, 4, 5]
      - swing: {actor: a, target: b}
      - events: [{event: message, text: "29"}]
      - expect: $b.hp == 39 - (6 + 1) - (4 + 5 + 1) * 2 - 2
  the parts add up to the amount at each checkpoint:
    cast: *two
    steps:
      - affect: {target: a, affect: double}
      - affect: {target: b, affect: thick}
      - affect: {target: b, affect: tally}
      - run: {actor: a, target: b, ops: {op: deal_damage, amount: 1, type: cut, plus: [{amount: 3, type: burn}, {amount: 0.5}]}}
      - events:
          - {event: message, text: "9"}
          - {event: message, text: before cut=3 burn=6}
          - {event: message, text: taken cut=0 burn=5}
          - {event: message, text: after cut=0 burn=5}
      - expect: $b.hp == 25
  a killer hears of the death:
    cast: *two
    steps:
      - affect: {target: a, affect: mourner}
      - damage: {actor: a, target: b, amount: 30, type: burn}
      - events: [{event: message, text: a b true}]
  enemies and allies are the living in the room, in spawn order:
    cast: {a: {creature: brute, team: red}, b: brute, c: brute, d: {creature: brute, team: red}, e: brute, f: brute, g: brute, h: brute, i: brute, z: {creature: brute, room: yard}}
    steps:
      - affect: {target: a, affect: census}
      - damage: {target: c, amount: 30}
      - damage: {target: a, amount: 1}
      - run: {actor: i, target: a, ops: {op: heal, amount: 1}}
      - events: [{event: message, text: befghi ad befghi true}]
  the reads are those of formulas:
    cast: {a: {creature: brute, team: red, at: [1, 1]}, b: {creature: brute, at: [4, 3]}}
    steps:
      - run: {actor: a, target: b, ops: {op: apply_affect, affect: bleed, stacks: 2}}
      - run: {actor: a, target: a, ops: {op: set_cooldown, ability: bolt, duration: 8}}
      - advance: 3
      - run: {actor: b, target: b, ops: {op: apply_affect, affect: bleed}}
      - run:
          actor: a
          target: b
          ops:
            op: lua
            code: |
              local b = ctx.target
              self:send(`{b:distance()} {b:distance(b)} {b:stacks("bleed")} {b:stacks("bleed", self)} {b:remaining("bleed")} {b:remaining("bleed", self)} {self:cooldown("bolt")} {self:stacks("bleed")}`)
      - events: [{event: message, text: 3 0 3 2 10 7 5 0}]
  a call pays nothing, and two that answer each other do so once:
    cast: *two
    steps:
      - affect: {target: a, affect: echo}
      - affect: {target: b, affect: echo}
      - damage: {actor: a, target: b, amount: 1}
      - expect: [$a.hp == 26, $b.hp == 25, $b.mana == 10, $b.cooldown(bolt) == 0]
  a call keeps the point only when it is at the run's own target:
    cast: {a: {creature: brute, team: red, at: [0, 0]}, b: {creature: brute, at: [5, 0]}, c: {creature: brute, at: [9, 0]}}
    steps:
      - resolve: {actor: a, ability: aimed, at: [9, 1]}
      - expect: [$b.hp == 30, $c.hp == 25]
      - resolve: {actor: a, ability: wild, at: [9, 1]}
      - expect: [$b.hp == 25, $c.hp == 25]
  calls nest and number as handlers do:
    cast: *two
    steps:
      - resolve: {actor: a, ability: again}
      - events: [fault]
      - expect: $a.tally == 1 + 8
      - resolve: {actor: b, ability: fork}
      - events: [fault]
      - expect: $b.tally == 1 + 256
  a module runs once in a run, and afresh in the next:
    cast: *two
    steps:
      - resolve: {actor: a, ability: count}
      - events: [{event: message, text: 2 3}]
      - resolve: {actor: a, ability: count}
      - events: [{event: message, text: 2 3}]
