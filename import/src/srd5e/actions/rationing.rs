//! Recharges and daily uses.

use serde_json::json;

use crate::section::Section;
use crate::srd5e::Monster;
use crate::srd5e::entry::bare_name;
use crate::srd5e::usage::Usage;

/// How an ability keeps count of its uses.
#[derive(Clone, Default)]
pub struct Rationing {
    /// The ability's own `uses`.
    pub uses: Option<u32>,
    pub requires: Option<String>,
    /// What a use applies to the user.
    pub affect: Option<String>,
}

impl Monster<'_> {
    pub(super) fn ration(&mut self, action: &str, usage: Usage, is_shared: bool) -> Rationing {
        let action = bare_name(action);
        let (affect, requires) = match usage {
            Usage::AtWill => return Rationing::default(),
            Usage::Limited(times) if !is_shared => {
                return Rationing { uses: Some(times), ..Rationing::default() };
            }
            Usage::Limited(times) => {
                let spent = json!({"name": format!("{action} used"), "stacking": "stack", "dispellable": false});
                let affect =
                    self.define_own(Section::Affect, &format!("{action} spent"), |_| spent);
                (affect.clone(), format!("stacks({affect}) < {times}"))
            }
            Usage::Recharge(least) => {
                let affect = self.recharge(&action, least);
                (affect.clone(), format!("not has_affect({affect})"))
            }
        };
        Rationing { uses: None, requires: Some(requires), affect: Some(affect) }
    }

    pub(super) fn once_a_round(&mut self, action: &str) -> Rationing {
        let body =
            json!({"name": format!("{} used", bare_name(action)), "extends": "d20_until_own_turn"});
        let affect =
            self.define_own(Section::Affect, &format!("{} spent", bare_name(action)), |_| body);
        Rationing {
            uses: None,
            requires: Some(format!("not has_affect({affect})")),
            affect: Some(affect),
        }
    }

    /// The affect of `d20`, unless there is none for this roll or another action has it already.
    fn recharge(&mut self, action: &str, least: u8) -> String {
        let shared = format!("recharge_{least}");
        if self.library.has(Section::Affect, &shared) && self.recharges.insert(least) {
            return shared;
        }
        let body = json!({"extends": "d20_recharging", "with": {"least": least}});
        self.define_own(Section::Affect, &format!("{action} recharge"), |_| body)
    }
}
