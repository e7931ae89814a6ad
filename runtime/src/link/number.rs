//! A formula as it is run: a constant, dice, or code.

use fracas_ir::{AttrId, Binary, Context, Dice, FormulaId, Keep, PoolId, Query, Scope, Unary};

use super::{DiceRole, Read};

#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Number {
    /// Finite.
    Const(f64),
    /// `NdS + plus`, with at least one die of at least two sides.
    Dice {
        count: u32,
        sides: u32,
        plus: f64,
        formula: FormulaId,
    },
    /// The highest or the lowest of `NdS`, as with advantage.
    OneOf {
        count: u32,
        sides: u32,
        keep: Keep,
    },
    Chance(f64),
    Read(Read, FormulaId),
    Share(Share),
    Code(Box<Code>),
    /// The program's own code for this formula, of which nothing could be folded.
    Written(FormulaId),
}

impl Number {
    pub const ZERO: Self = Self::Const(0.0);
    pub const ONE: Self = Self::Const(1.0);

    pub fn as_constant(&self) -> Option<f64> {
        if let Self::Const(value) = *self { Some(value) } else { None }
    }

    /// Whether what its dice come to is the face of one of them.
    pub fn is_one_face(&self) -> bool {
        matches!(self, Self::Dice { count: 1, .. } | Self::OneOf { .. })
    }

    /// How many instructions it keeps in memory.
    pub fn size(&self) -> usize {
        if let Self::Code(code) = self { code.instructions.len() } else { 1 }
    }
}

/// A pool against part of its maximum, as in `hp < hp.max / 3`.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    pub whose: Whose,
    pub pool: PoolId,
    /// `Mul` or `Div`, with its right operand.
    pub scale: Binary,
    pub by: f64,
    /// A comparison.
    pub test: Binary,
}

/// Postfix code that leaves one number.
#[derive(Clone)]
pub(crate) struct Code {
    pub instructions: Box<[Instruction]>,
    /// The most numbers that are on the stack at once.
    pub depth: usize,
    /// Where its faults are told.
    pub formula: FormulaId,
}

/// As [`fracas_ir::Instr`], but that a jump names where it lands.
#[derive(Clone)]
#[repr(u8)]
pub(crate) enum Instruction {
    Const(f64),
    /// Any that is none of those below.
    Read(Read),
    Query(Scope, Query),
    Context(Context),
    /// The commonest reads, and the commonest dice.
    Attr(Whose, AttrId),
    Pool(Whose, PoolId),
    PoolMax(Whose, PoolId),
    PlainDice {
        count: u32,
        sides: u32,
        role: DiceRole,
    },
    Unary(Unary),
    Binary(Binary),
    /// With its right operand.
    BinaryWith(Binary, f64),
    Clamp,
    Lookup(usize),
    JumpUnless(usize),
    /// If the number on top has this truth, it becomes that truth and stays; else it goes, with no jump.
    Decide(bool, usize),
    Jump(usize),
    Dice(Box<(Dice, DiceRole)>),
    Range,
    Chance,
}

/// The two scopes that most reads have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whose {
    Bare,
    Target,
}
