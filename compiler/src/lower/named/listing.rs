//! A named formula with its calls written out, for `inspect`.

use std::rc::Rc;

use fracas_ir::{self as ir, Pack};

use crate::lower::coder::Coder;
use crate::lower::{Limits, Lowerer};
use crate::model::{Def, Name, Section};

impl Lowerer<'_> {
    /// As it is called, then as it is compiled. None if it has an error, or takes a scope or a group.
    pub fn expansion(mut self, name: &str) -> Option<String> {
        let all = Rc::clone(&self.named);
        let named = &all[self.find(Section::Formula, name)?.index as usize];
        let body = named.body.as_ref().filter(|_| named.is_sound.get())?;
        let mut coder = Coder::new(&mut self, &all, Limits::None, body.text, &body.offsets);
        coder.open_body(named);
        coder.expression(&body.formula);
        let Coder { code, note, calls, .. } = coder;
        if note.broken || calls.is_unlistable {
            return None;
        }
        let formula = self.store(code, note);
        let (model, parameters) = (&self.loaded.model, &named.def.body.params);
        let pack = Pack {
            attributes: names(&model.attribute_defs, parameters),
            pools: names(&model.pool_defs, parameters),
            affects: names(&model.affect_defs, parameters),
            abilities: names(&model.ability_defs, parameters),
            damage_types: names(&model.damage_type_defs, parameters),
            items: names(&model.item_defs, parameters),
            ..self.pack
        };
        Some(format!("{} = {}", named.usage(), ir::listing::formula(&pack, formula)))
    }
}

/// A section with only its names, and after them those of the parameters' stand-ins.
fn names<T, Body: Default>(defs: &[Def<T>], parameters: &[Name]) -> Vec<ir::Def<Body>> {
    let names = defs.iter().map(|def| &def.name).chain(parameters.iter().map(|name| &name.0));
    names.map(|name| ir::Def { name: name.value.clone(), ..ir::Def::default() }).collect()
}
