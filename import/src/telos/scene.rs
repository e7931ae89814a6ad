//! Where ops stand, which decides whom they reach and what multiplies them.

/// What telosMUD multiplies a rolled amount by.
#[derive(Clone, Default, PartialEq)]
pub enum Scale {
    #[default]
    One,
    /// The size of the blow, as it is here.
    Blow,
    /// Nothing, where `$magnitude` may be something.
    Fixed,
    /// A formula, in place of `$magnitude`.
    By(String),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Target {
    /// An ability with no target has none there, where here it has its user.
    Nobody,
    #[default]
    Someone,
    /// In a tick, the applier.
    Applier,
}

#[derive(Clone, Default)]
pub struct Scene {
    pub target: Target,
    /// In a tick the applier acts there, and the bearer here.
    pub in_tick: bool,
    /// An area spares the actor.
    pub harmful: bool,
    pub in_area: bool,
    pub has_other: bool,
    pub in_swing: bool,
    pub in_depletion: bool,
    pub scale: Scale,
    /// Under a band that makes a critical here, which would bring in `crit_mult`.
    pub under_critical: bool,
    /// What multiplies the number of dice.
    pub crit_dice: Option<String>,
    /// In the formulas of a save, where bare names read the target here.
    pub in_save: bool,
    /// Bare names read the target there.
    pub reads_target: bool,
    /// `$affect.level`, in the check of a dispel.
    pub affect_level: f64,
}

impl Scene {
    /// The scope of the one who acts there.
    pub fn actor(&self) -> &'static str {
        if self.in_tick { "$source" } else { "$actor" }
    }

    /// What goes before a name to read it from that one.
    pub fn of_actor(&self) -> String {
        if self.in_tick || self.in_save { format!("{}.", self.actor()) } else { String::new() }
    }

    pub fn reading_target(&self) -> Self {
        Self { reads_target: true, ..self.clone() }
    }
}
