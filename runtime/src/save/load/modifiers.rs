//! Matching what modifiers came to with the list that the pack now has.

use fracas_ir::{AttrId, Modifier};

use super::Loader;
use crate::{
    eval::Frame,
    save::find_renamed,
    save::report::Subject,
    world::{ModifierValues, Recipe, SavedModifier},
};

/// From the surest match to the loosest, which is a formula that was edited.
const LIKENESSES: [fn(&Recipe, &Recipe) -> bool; 3] = [
    |first, second| first == second,
    |first, second| first.formula == second.formula,
    |first, second| first.op == second.op,
];

/// Saved modifiers, each until it is claimed.
struct Unclaimed(Vec<Option<(Option<AttrId>, SavedModifier)>>);

impl Unclaimed {
    fn on(&self, attr: AttrId) -> impl Iterator<Item = &SavedModifier> {
        self.0.iter().flatten().filter(move |entry| entry.0 == Some(attr)).map(|entry| &entry.1)
    }

    /// Takes the one at `index` if it fits, else the first that does.
    fn claim(
        &mut self,
        index: usize,
        attr: AttrId,
        fits: impl Fn(&SavedModifier) -> bool,
    ) -> Option<f64> {
        let found = std::iter::once(index).chain(0..self.0.len()).find(|&at| {
            matches!(self.0.get(at), Some(Some((on, saved))) if *on == Some(attr) && fits(saved))
        })?;
        self.0[found].take().map(|(_, SavedModifier(_, value, _))| value)
    }
}

impl Loader<'_, '_> {
    /// A number follows the pack. A formula keeps what it came to, unless the modifier is new.
    pub(super) fn modifiers(
        &mut self,
        subject: &Option<Subject>,
        modifiers: &[Modifier],
        saved: Vec<SavedModifier>,
        frame: &Frame,
    ) -> ModifierValues {
        let (program, pack) = (self.exec.program, &self.exec.program.pack);
        let attr = |name: &str| find_renamed(program, "attribute_defs", &pack.attributes, name);
        let mut left = Unclaimed(saved.into_iter().map(|it| Some((attr(&it.0), it))).collect());
        let recipes: Vec<_> = modifiers.iter().map(|modifier| Recipe::of(pack, modifier)).collect();
        let mut kept = vec![None; modifiers.len()];
        if left.0.iter().flatten().any(|(_, SavedModifier(_, _, recipe))| recipe.is_none()) {
            self.match_without_recipes(modifiers, &mut left, &mut kept);
        }
        for alike in LIKENESSES {
            for (index, recipe) in recipes.iter().enumerate() {
                if let (Some(recipe), None) = (recipe, kept[index]) {
                    kept[index] = left.claim(index, modifiers[index].attr, |saved| {
                        saved.2.as_ref().is_some_and(|saved| alike(saved, recipe))
                    });
                }
            }
        }

        for (_, SavedModifier(attr, value, _)) in left.0.into_iter().flatten() {
            self.report.compare(subject, &format!("modifiers.{attr}"), [Some(value), None]);
        }
        let mut values = ModifierValues::default();
        for ((modifier, recipe), kept) in modifiers.iter().zip(&recipes).zip(kept) {
            let value = kept.filter(|_| recipe.is_some());
            let value = value.unwrap_or_else(|| self.exec.value(modifier.value, frame));
            if kept != Some(value) && (recipe.is_some() || kept.is_some()) {
                let what = format!("modifiers.{}", pack[modifier.attr].name);
                self.report.compare(subject, &what, [kept, Some(value)]);
            }
            values.push(value);
        }
        values
    }

    /// Version 1 lists numbers too, and tells only each one's attribute. Numbers are known by their value,
    /// and the rest go in order, to the formulas first if there are too few.
    fn match_without_recipes(
        &self,
        modifiers: &[Modifier],
        left: &mut Unclaimed,
        kept: &mut [Option<f64>],
    ) {
        let number = |modifier: &Modifier| self.exec.program.pack[modifier.value].as_constant();
        for (index, modifier) in modifiers.iter().enumerate() {
            kept[index] = left.claim(index, modifier.attr, |it| Some(it.1) == number(modifier));
        }
        for (index, modifier) in modifiers.iter().enumerate() {
            let later = modifiers[index..].iter().filter(|other| other.attr == modifier.attr);
            let formulas = later.filter(|other| number(other).is_none());
            if kept[index].is_none()
                && (number(modifier).is_none() || left.on(modifier.attr).count() > formulas.count())
            {
                kept[index] = left.claim(0, modifier.attr, |_| true);
            }
        }
    }
}
