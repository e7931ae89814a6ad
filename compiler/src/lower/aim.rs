//! Whom an op runs on.

use fracas_ir::{self as ir, Checkpoint, Parties, Relation};

use super::{Lowerer, Within};
use crate::codes::Code;
use crate::model::{self, Op, OpKind};
use crate::report::Problem;
use crate::span::Span;

/// Whom ops with no `target` run on, where authors often expect someone else.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DefaultTarget {
    Unknown,
    /// In a reaction with `against: self`.
    Reactor,
    /// In a reaction to the reactor's own blow.
    Victim,
    /// In an ability that is aimed at a point.
    User,
}

impl DefaultTarget {
    pub fn of_reaction(checkpoint: Checkpoint, by: Parties, against: Parties) -> Self {
        let oneself = Parties::only(Relation::Oneself);
        if against == oneself && by != oneself {
            Self::Reactor
        } else if by == oneself && !against.names_the_reactor() && checkpoint.is_of_a_blow() {
            Self::Victim
        } else {
            Self::Unknown
        }
    }
}

impl<'a> Lowerer<'a> {
    /// Lowers a list of ops that stands in a definition, and not in another op.
    pub(super) fn ops_within(
        &mut self,
        within: Within,
        default: DefaultTarget,
        ops: &'a [Op],
    ) -> ir::Ops {
        (self.within, self.default_target) = (within, default);
        let ops = self.ops(ops);
        (self.within, self.default_target) = (Within::Elsewhere, DefaultTarget::Unknown);
        ops
    }

    /// With where it is written, if it is.
    pub(super) fn aim(&mut self, op: &Op) -> (ir::Aim, Option<Span>) {
        let aim = &op.shared;
        if let (Some(_), Some(second)) = (&aim.target, &aim.tgt) {
            let message = "`tgt` is another spelling of `target`";
            self.complain(Code::ConflictingKeys, second.span, message, "keep one of the two");
        }
        let party = aim.target.as_ref().or(aim.tgt.as_ref());
        if let Some(group) = &aim.area {
            let area = self.area(op, group);
            // Once for each in the area, it would make the same change again.
            if self.warn_of_idle_aim(op, "area", group.span) {
                return (ir::Aim::Target, None);
            }
            return (ir::Aim::Area(area), Some(group.span));
        }
        // In an op with faults, `area` may be there but misspelt.
        if op.faults == 0 {
            self.keys_without_an_area(op);
            match party {
                Some(party) => _ = self.warn_of_idle_aim(op, "target", party.span),
                None => self.check_default_target(op),
            }
        }
        let default =
            if matches!(op.own, OpKind::Redirect {}) { ir::Aim::Actor } else { ir::Aim::Target };
        (party.map_or(default, |party| party.value.into()), party.map(|party| party.span))
    }

    fn area(&mut self, op: &Op, group: &model::Spanned<model::Group>) -> ir::Area {
        let aim = &op.shared;
        if let Some(party) = aim.target.as_ref().or(aim.tgt.as_ref()) {
            let message = "an op cannot have both `target` and `area`";
            let help = "keep one; to centre a `radius` elsewhere, put this op in a `combined` that has the `target`";
            self.complain(Code::ConflictingKeys, party.span, message, help);
        }
        if matches!(op.own, OpKind::Field { .. }) {
            let message = "a `field` cannot have an `area`: each field would replace the last";
            self.complain(
                Code::ConflictingKeys,
                group.span,
                message,
                "say who holds it with `reaches`",
            );
        }
        let [radius, filter, limit] =
            [&aim.radius, &aim.filter, &aim.limit].map(|formula| self.maybe(formula));
        let order = aim.order.as_ref().map(|order| order.value.into()).unwrap_or_default();
        ir::Area { group: group.value.into(), radius, filter, limit, order }
    }

    fn keys_without_an_area(&mut self, op: &Op) {
        let aim = &op.shared;
        let span = |formula: &Option<model::Formula>| formula.as_ref().map(|formula| formula.span);
        let is_field = matches!(op.own, OpKind::Field { .. });
        for (says, span) in [
            ("`radius` narrows", span(&aim.radius).filter(|_| !is_field)),
            ("`where` narrows", span(&aim.filter)),
            ("`limit` narrows", span(&aim.limit)),
            ("`order` sorts", aim.order.as_ref().map(|order| order.span)),
        ] {
            if let Some(span) = span {
                let help = match is_field {
                    true => "remove it: a field goes by `reaches` and `radius` alone",
                    false => "add `area: enemies`, `allies` or `everyone`",
                };
                let message = format!("{says} an `area`, and there is none");
                self.complain(Code::MissingKey, span, message, help);
            }
        }
    }

    /// Warns of a `target` or an `area` on an op that acts on nobody, and says whether it did.
    fn warn_of_idle_aim(&mut self, op: &Op, key: &str, value: Span) -> bool {
        use OpKind::{AddDamage, Adjust, Cancel, Reroll};
        let is_idle = matches!(op.own, Adjust(_) | Reroll { .. } | AddDamage(_) | Cancel {});
        if is_idle {
            let message =
                format!("this op changes what the reaction answers, whatever its `{key}`");
            let help = format!(
                "remove `{key}`: the reaction's `by` and `against` choose the roll, blow or cast"
            );
            self.complain(Code::NoEffect, value, message, help);
        }
        is_idle
    }

    fn check_default_target(&mut self, op: &Op) {
        let strikes = matches!(op.own, OpKind::DealDamage { .. } | OpKind::Attack(_));
        let (message, help) = match self.default_target {
            DefaultTarget::Reactor if strikes => (
                "this strikes the reactor itself, which is the party acted against",
                "add `target: other` to strike back, or `target: self` if this is meant",
            ),
            DefaultTarget::Victim if matches!(op.own, OpKind::Heal { .. }) => (
                "this heals the victim, which is the party acted against",
                "add `target: self` to heal the reactor, or `target: target` if this is meant",
            ),
            DefaultTarget::User if strikes => (
                "this strikes the user, which is the target of an ability aimed at a point",
                "add `area` and `radius` to strike those around the point, or `target: self` if this is meant",
            ),
            _ => return,
        };
        self.add(
            Problem::new(Code::UnlikelyTarget, op.span, message)
                .label("this has no `target`")
                .help(help),
        );
    }
}
