//! The shapes that most formulas have, which need no stack machine.

use fracas_ir::{AttrId, Binary, Context, Dice, Die, Formula, Instr, Scope};

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Form {
    /// Finite.
    Const(f64),
    Attr(Role, AttrId),
    /// `NdS + plus`, with at least one die of at least two sides.
    Dice {
        count: u32,
        sides: u32,
        plus: i32,
    },
    AttrPlus(Role, AttrId, f64),
    AttrSum(Role, AttrId, AttrId),
    Chance(Role, AttrId),
    FixedChance(f64),
    Context(Context),
    Code,
}

/// The scopes that a frame always has at hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Bare,
    Actor,
    Target,
}

impl Form {
    pub fn of(formula: &Formula) -> Self {
        Self::recognise(&formula.code).unwrap_or(Self::Code)
    }

    fn recognise(code: &[Instr]) -> Option<Self> {
        use Instr::{Attr, Const};
        const ADD: Instr = Instr::Binary(Binary::Add);
        const SUB: Instr = Instr::Binary(Binary::Sub);
        Some(match *code {
            [Const(value)] if value.is_finite() => Self::Const(value),
            [Attr(scope, attr)] => Self::Attr(role(scope)?, attr),
            [Instr::Context(context)] => Self::Context(context),
            [Const(probability), Instr::Chance] if probability.is_finite() => {
                Self::FixedChance(probability)
            }
            [Attr(scope, attr), Instr::Chance] => Self::Chance(role(scope)?, attr),
            [Attr(scope, attr), Const(plus), ADD] | [Const(plus), Attr(scope, attr), ADD] => {
                Self::AttrPlus(role(scope)?, attr, plus)
            }
            [Attr(scope, attr), Const(less), SUB] => Self::AttrPlus(role(scope)?, attr, -less),
            [Attr(first_scope, first), Attr(second_scope, second), ADD]
                if first_scope == second_scope =>
            {
                Self::AttrSum(role(first_scope)?, first, second)
            }
            [Instr::Dice(dice)] => plain_dice(dice, 0.0)?,
            [Instr::Dice(dice), Const(plus), ADD] | [Const(plus), Instr::Dice(dice), ADD] => {
                plain_dice(dice, plus)?
            }
            [Instr::Dice(dice), Const(less), SUB] => plain_dice(dice, -less)?,
            _ => return None,
        })
    }
}

fn role(scope: Scope) -> Option<Role> {
    match scope {
        Scope::Bare => Some(Role::Bare),
        Scope::Actor => Some(Role::Actor),
        Scope::Target => Some(Role::Target),
        _ => None,
    }
}

fn plain_dice(dice: Dice, plus: f64) -> Option<Form> {
    let Dice {
        count: Some(count @ 1..),
        die: Die::Sides(sides @ 2..),
        reroll: None,
        keeps_rerolling: _,
        explode: false,
        adds_dice: false,
        hold: fracas_ir::Hold { least: i32::MIN, most: i32::MAX },
        keep: None,
        successes: None,
    } = dice
    else {
        return None;
    };
    (f64::from(plus as i32) == plus).then_some(Form::Dice { count, sides, plus: plus as i32 })
}
