//! Where an action's data contradicts its text.

use super::rule::Rule;
use crate::Result;
use crate::fields::Fields;
use crate::srd5e::Monster;
use crate::srd5e::prose::{Found, Prose, phrase};
use crate::srd5e::saves::{Damage, Save};

impl Monster<'_> {
    /// Says where the numbers in the data are not those of the text.
    pub(super) fn compare(
        &mut self,
        name: &str,
        action: &Fields,
        in_data: &[(Damage, Option<Save>)],
        of_hit: &[Damage],
        rule: &Rule,
        whole: &Prose,
    ) -> Result<()> {
        let data: Vec<_> = in_data.iter().map(|(damage, _)| damage.clone()).collect();
        let said: Vec<_> = whole
            .sentences
            .iter()
            .flat_map(|it| Found::of(&it.plain).all(phrase!("<dice>")))
            .filter_map(|it| it.dice())
            .collect();
        let dealt: Vec<_> =
            of_hit.iter().chain(rule.steps.iter().flat_map(|step| &step.damage)).cloned().collect();
        let is_in_text = |part: &Damage| {
            said.contains(&part.dice)
                && whole
                    .sentences
                    .iter()
                    .any(|it| it.plain.contains(part.kind.as_deref().unwrap_or_default()))
        };
        // The data often lacks what hangs on a save, and often lists what comes later.
        let must_have = if of_hit.is_empty() { &dealt } else { of_hit };
        let is_listed = |part: &Damage| {
            data.iter()
                .any(|it| it.dice == part.dice && (it.kind.is_none() || it.kind == part.kind))
        };
        let agrees = data.iter().all(is_in_text) && must_have.iter().all(is_listed);
        if !data.is_empty() && !agrees {
            self.prefer_text(
                name,
                "the damage",
                &Damage::describe(&data),
                &Damage::describe(&dealt),
            );
        }
        let step = rule.steps.iter().find(|step| step.save.is_some());
        let listed = Save::read(action)?.or(in_data.iter().find_map(|(_, save)| *save));
        if let Some((step, listed)) = step.zip(listed) {
            let describe = |save: Save| save.describe(!step.damage.is_empty());
            self.prefer_text(
                name,
                "the save",
                &describe(listed),
                &describe(step.save.unwrap_or(listed)),
            );
        }
        Ok(())
    }
}
