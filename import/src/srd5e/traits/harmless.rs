//! Traits that cannot change a fight in one room. docs/importing.md has the same list.

/// Why, and for each trait the end of its name and its outline.
pub const HARMLESS: [(&str, &[(&str, &str)]); 8] = [
    (
        "a sense, or light to see by",
        &[
            (
                "keen smell|keen hearing|keen sight|keen senses|and smell|and sight",
                "advantage wisdom perception ..",
            ),
            ("devil's sight", "magical darkness doesn't darkvision"),
            ("echolocation|blind senses", "can't blindsight while deafened"),
            ("ethereal sight", ".. ethereal .."),
            ("web sense|treasure sense|iron scent|faultless tracker", ".. location .."),
            ("sense magic", "senses .."),
            ("divine awareness|labyrinthine recall|wakeful", ".. lie|path|awake .."),
            ("illumination", ".. light .."),
        ],
    ),
    (
        "breathing",
        &[("amphibious|amphibiousness|water breathing|hold breath", ".. breathe|breath ..")],
    ),
    (
        "a way of moving or carrying",
        &[
            ("spider climb|ice walk|web walker", ".. climb|webbing .."),
            ("leap", ".. jump .."),
            ("earth glide|tunneler", "burrow .."),
            ("amorphous|air form|water form", ".. space .."),
            ("aggressive|tree stride", ".. move|movement .."),
            (
                "incorporeal movement",
                "move through if terrain takes # force damage if ends inside object",
            ),
            ("freeze", "if cold damage speed reduced .."),
            ("beast of burden|ephemeral", ".. carrying|carry .."),
        ],
    ),
    (
        "hiding before a fight",
        &[
            ("false appearance", ".. indistinguishable .."),
            ("camouflage", "advantage dexterity stealth .."),
            ("shadow stealth", "while dim darkness hide .."),
            ("transparent", ".. perception .. [attacked ..] surprised"),
        ],
    ),
    (
        "speech, or the reading of minds",
        &[
            ("telepathy|telepathic bond", ".. telepathy|telepathically .. [charmed ..]"),
            (
                "speak with beasts and plants|mimicry|shriek",
                ".. communicate|mimic|shriek .. [1d4 ..]",
            ),
            ("inscrutable|shielded mind", "immune thoughts .. [insight disadvantage]"),
        ],
    ),
    (
        "what follows its defeat",
        &[
            (
                "rejuvenation|restoration",
                "[.. dies] [.. life hit] .. # days|hours [regains] [.. hit] ..",
            ),
            ("elemental demise", "if dies disintegrates .."),
            (
                "misty escape",
                "when 0 hit .. mist .. unconscious .. 0 hit .. paralyzed until regains 1 hit .. 0 hit regains 1 hit",
            ),
        ],
    ),
    (
        "it needs what the room lacks, such as objects, water or a rider",
        &[
            ("siege monster", "double damage objects"),
            ("water susceptibility", ".. water .. splashed # cold damage"),
            (
                "mucous cloud",
                "while underwater [hits melee attack] .. saving .. [diseased #] .. breathe [can't regain hit .. takes # acid damage] ..",
            ),
            ("confer fire resistance", "resistance fire damage riding"),
            ("spell storing", ".. store .."),
            ("immutable form", "immune spell alter form"),
            ("night hag items", ".. items .. [dies ..]"),
        ],
    ),
    (
        "it is counted in the attacks",
        &[
            ("brute", "melee weapon one extra die damage when hits included attack"),
            ("heated weapons", "[when hits] metal melee extra # fire damage [hit] included attack"),
        ],
    ),
];
