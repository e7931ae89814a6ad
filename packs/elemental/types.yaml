# Each type is a kind of damage, and a tag for the creatures that are of it.
# A creature of two types takes the product of both factors.
damage_type_defs:
  <type>:
    resist: <against>
    mitigate: if($blow.resist * $blow.taken > 0, max(1, $blow.raw * $blow.resist * $blow.taken), 0)   # at least 1, unless immune
    for_each:
      - type: bug
        against: {dark: 2, grass: 2, psychic: 2, fairy: 0.5, fighting: 0.5, fire: 0.5, flying: 0.5, ghost: 0.5, poison: 0.5, steel: 0.5}
      - type: dark
        against: {ghost: 2, psychic: 2, dark: 0.5, fairy: 0.5, fighting: 0.5}
      - type: dragon
        against: {dragon: 2, steel: 0.5, fairy: 0}
      - type: electric
        against: {flying: 2, water: 2, dragon: 0.5, electric: 0.5, grass: 0.5, ground: 0}
      - type: fairy
        against: {dark: 2, dragon: 2, fighting: 2, fire: 0.5, poison: 0.5, steel: 0.5}
      - type: fighting
        against: {dark: 2, ice: 2, normal: 2, rock: 2, steel: 2, bug: 0.5, fairy: 0.5, flying: 0.5, poison: 0.5, psychic: 0.5, ghost: 0}
      - type: fire
        against: {bug: 2, grass: 2, ice: 2, steel: 2, dragon: 0.5, fire: 0.5, rock: 0.5, water: 0.5}
      - type: flying
        against: {bug: 2, fighting: 2, grass: 2, electric: 0.5, rock: 0.5, steel: 0.5}
      - type: ghost
        against: {ghost: 2, psychic: 2, dark: 0.5, normal: 0}
      - type: grass
        against: {ground: 2, rock: 2, water: 2, bug: 0.5, dragon: 0.5, fire: 0.5, flying: 0.5, grass: 0.5, poison: 0.5, steel: 0.5}
      - type: ground
        against: {electric: 2, fire: 2, poison: 2, rock: 2, steel: 2, bug: 0.5, grass: 0.5, flying: 0}
      - type: ice
        against: {dragon: 2, flying: 2, grass: 2, ground: 2, fire: 0.5, ice: 0.5, steel: 0.5, water: 0.5}
      - type: normal
        against: {rock: 0.5, steel: 0.5, ghost: 0}
      - type: poison
        against: {fairy: 2, grass: 2, ghost: 0.5, ground: 0.5, poison: 0.5, rock: 0.5, steel: 0}
      - type: psychic
        against: {fighting: 2, poison: 2, psychic: 0.5, steel: 0.5, dark: 0}
      - type: rock
        against: {bug: 2, fire: 2, flying: 2, ice: 2, fighting: 0.5, ground: 0.5, steel: 0.5}
      - type: steel
        against: {fairy: 2, ice: 2, rock: 2, electric: 0.5, fire: 0.5, steel: 0.5, water: 0.5}
      - type: water
        against: {fire: 2, ground: 2, rock: 2, dragon: 0.5, grass: 0.5, water: 0.5}
