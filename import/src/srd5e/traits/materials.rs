//! What weapons are made of, for the traits that eat them.

use crate::pattern;
use crate::srd5e::Monster;
use crate::srd5e::entry::bare_name;

impl Monster<'_> {
    pub(super) fn tag_materials(&mut self) {
        let metal = pattern!(
            "(?:sword|axe|hammer|scimitar|rapier|dagger|mace|maul|morningstar|flail|pick|glaive|halberd|pike|spear|javelin|lance|trident|harpoon|fork|chain)$"
        );
        for attack in self.attacks.iter_mut().filter(|attack| !attack.ranged) {
            let name = bare_name(&attack.name);
            let material = if metal.is_match(&name) && !name.ends_with("spike") {
                "metal"
            } else if name.ends_with("club") || name.ends_with("staff") {
                "wood"
            } else {
                continue;
            };
            attack.add_tag(material);
        }
    }
}
