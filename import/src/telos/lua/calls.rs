//! Each call of telosMUD's interface, as the call that does the same here.

use super::rewrite::Rewriting;
use super::survey::{Argument, Call};
use super::{Attempt, Place};
use crate::section::Section;
use crate::telos::Importer;
use crate::telos::catalogue::Affect;

const STRING_METHODS: [&str; 12] = [
    "byte", "find", "format", "gmatch", "gsub", "len", "lower", "match", "rep", "reverse", "sub",
    "upper",
];

/// These answer there, and here only ask.
const ANSWERING: [&str; 5] = ["damage", "apply_affect", "cancel", "modify", "replace_target"];

impl Rewriting<'_> {
    /// Makes `a:method(b)` into `telos.method(a, b)`.
    fn through_module(&mut self, call: &Call, method: &str) {
        self.needs_module = true;
        self.edits.before(&call.whole, format!("telos.{method}("));
        match call.arguments.first().zip(call.arguments.last()) {
            Some((first, last)) => {
                self.edits.replace(call.callee_span.start..first.span.start, ", ");
                // A lone string or table needs no brackets.
                if last.span.end == call.whole.end {
                    self.edits.after(&call.whole, ")");
                }
            }
            None => self.edits.replace(call.callee_span.start..call.whole.end, ")"),
        }
    }

    /// Has `self` call an ability at the receiver, in place of the method.
    fn through_ability(&mut self, call: &Call, ability: &str) {
        self.edits.before(&call.whole, format!("self:call(\"{ability}\", "));
        self.edits.replace(call.callee_span.start..call.whole.end, ")");
    }

    fn rename(&mut self, call: &Call, callee: &str) {
        self.needs_module |= callee.starts_with("telos.");
        self.edits.replace(call.callee_span.clone(), callee);
    }
}

impl<'a> Importer<'a> {
    pub(super) fn rewrite_call(&mut self, script: &mut Rewriting, call: &Call) -> Attempt<()> {
        if let Some(method) = call.callee.strip_prefix(':') {
            if ANSWERING.contains(&method) && !call.is_statement {
                return Err(format!("it uses what {method} returns, which is nothing here"));
            }
            return self.rewrite_method(script, call, method);
        }
        match call.callee.as_str() {
            "mud.random" => script.rename(call, "math.random"),
            "mud.log" => script.rename(call, "print"),
            "mud.roll" | "mud.now" | "mud.scan" | "mud.broadcast" => {
                script.rename(call, &call.callee.replace("mud", "telos"));
            }
            "signal_world" | "signal_region" => {
                script.rename(call, "telos.signal");
                let choice = "it is a `custom` event, with the payload's numbers";
                self.draft.report.choose(&self.current.label, &call.callee, choice);
            }
            other if other.starts_with("mud.") => return Err(lacking(other)),
            _ => {}
        }
        Ok(())
    }

    fn rewrite_method(&mut self, script: &mut Rewriting, call: &Call, method: &str) -> Attempt<()> {
        let first = call.arguments.first();
        match method {
            "id" | "name" | "send" | "replace_target" => {}
            _ if STRING_METHODS.contains(&method) => {}
            "short" => script.rename(call, ":name"),
            "level" => {
                let read = format!(":attr(\"{}\")", self.attribute_name("level"));
                script.edits.replace(call.callee_span.start..call.whole.end, read);
            }
            "attr" => self.rename_argument(script, Section::Attribute, first)?,
            "has_affect" => self.rename_argument(script, Section::Affect, first)?,
            "resource" | "resource_max" | "heal" => {
                self.rename_argument(script, Section::Pool, first)?
            }
            "modify_resource" | "drain" => {
                self.rename_argument(script, Section::Pool, first)?;
                let pool = first.and_then(|pool| pool.text.as_deref());
                if let Some(pool) = pool.filter(|pool| self.is_vital(pool)) {
                    let part = format!("that its script may empty {pool} and not kill");
                    self.leave_out(&part, "here a script's write kills as a blow does");
                }
                if method == "drain" {
                    script.through_module(call, method);
                }
            }
            "consume_resource" => {
                self.rename_argument(script, Section::Pool, first)?;
                if let [pool] = &call.arguments[..] {
                    script.edits.after(&pool.span, ", 1");
                }
            }
            "say" | "emote" | "act" | "is_enemy" | "distance" | "room" | "occupants" => {
                script.through_module(call, method);
            }
            "damage" => self.rewrite_damage(script, call)?,
            "apply_affect" => self.rewrite_application(script, call)?,
            "remove_affect" => self.rewrite_removal(script, call)?,
            "modify" => rewrite_modify(script, call)?,
            "cancel" => {
                // On an affect it ends the affect, and the blow still lands.
                if let Place::Reaction { checkpoint: "OnDamageTaken", affect: Some(own) } =
                    script.place
                {
                    let removal =
                        format!("self:remove_affect(\"{}\")", self.name(Section::Affect, own));
                    script.edits.replace(call.whole.clone(), removal);
                }
            }
            _ => return Err(lacking(method)),
        }
        Ok(())
    }

    fn rename_argument(
        &mut self,
        script: &mut Rewriting,
        section: Section,
        argument: Option<&Argument>,
    ) -> Attempt<()> {
        match argument {
            Some(Argument { span, text: Some(reference), .. }) => {
                let name = self.name(section, reference);
                if name != *reference {
                    script.edits.replace(span.clone(), format!("\"{name}\""));
                }
            }
            _ if self.names.are_refs(section) => {}
            _ => return Err("it works out a name, and some names are different here".to_owned()),
        }
        Ok(())
    }

    fn rewrite_damage(&mut self, script: &mut Rewriting, call: &Call) -> Attempt<()> {
        let fields = call.arguments.first().and_then(|blow| blow.fields.as_deref());
        let field = |name| fields?.iter().find(|(key, _)| key == name).map(|(_, value)| value);
        for (key, section) in [("type", Section::DamageType), ("resource", Section::Pool)] {
            if fields.is_none() || field(key).is_some() {
                self.rename_argument(script, section, field(key))?;
            }
        }
        let known = ["amount", "type", "resource"].into_iter().filter_map(field).count();
        if field("amount").is_none() || fields.is_some_and(|fields| fields.len() > known) {
            script.through_module(call, "damage");
        }
        Ok(())
    }

    /// What a call names, which must be written out, since affects come over in different ways.
    fn affect_in(&self, call: &Call) -> Attempt<&'a Affect<'a>> {
        let reference = call.arguments.first().and_then(|first| first.text.as_deref());
        let reference = reference.ok_or("it works out the name of an affect")?;
        self.catalogue.affect(reference).ok_or(format!("nothing defines the affect {reference}"))
    }

    fn rewrite_application(&mut self, script: &mut Rewriting, call: &Call) -> Attempt<()> {
        let (affect, options) = (self.affect_in(call)?, call.arguments.get(1));
        let may_set_duration = |options: &Argument| {
            options.fields.as_ref().is_none_or(|keys| keys.iter().any(|(key, _)| key == "duration"))
        };
        if affect.on_room {
            script.through_ability(call, &self.laying(affect));
            return Ok(());
        } else if affect.rungs > 0 {
            return Err("it applies an affect with rungs".to_owned());
        } else if affect.duration.is_none() && options.is_some_and(may_set_duration) {
            return Err("it gives a duration to an affect that never ends there".to_owned());
        } else if options.is_some() {
            script.through_module(call, "apply_affect");
        }
        self.rename_argument(script, Section::Affect, call.arguments.first())
    }

    fn rewrite_removal(&mut self, script: &mut Rewriting, call: &Call) -> Attempt<()> {
        let affect = self.affect_in(call)?;
        if affect.on_room {
            return Err("it takes off what a field gives".to_owned());
        } else if !affect.per_source {
            return self.rename_argument(script, Section::Affect, call.arguments.first());
        }
        let wanted = format!("remove_own_{}", self.affect_name(affect));
        let body = serde_json::json!({"target": "any", "on_resolve": self.removal(affect, None)});
        script.through_ability(call, &self.supply(Section::Ability, &wanted, body));
        Ok(())
    }
}

fn rewrite_modify(script: &mut Rewriting, call: &Call) -> Attempt<()> {
    let what = call.arguments.first().and_then(|first| first.text.as_deref());
    match (script.place.checkpoint(), what, call.arguments.get(1)) {
        (Some("ToHit"), Some("ac"), _) => {}
        // It rounds the change toward zero, where fracas floors the result.
        (Some("OnDamageTaken"), Some("amount"), Some(by)) => {
            if script.source[by.span.clone()].parse::<i64>().is_err() {
                script.edits.before(&by.span, "math.ceil(");
                script.edits.after(&by.span, ")");
            }
        }
        // Anything else does nothing there.
        (_, Some(_), _) => script.edits.replace(call.whole.clone(), "do end"),
        (_, None, _) => return Err("it works out what to modify".to_owned()),
    }
    Ok(())
}

fn lacking(name: &str) -> String {
    format!("it calls {name}, which fracas has nothing like")
}
