//! The table as a Luau definitions file.

use super::allowed::MODIFIABLE;
use super::{ENTITY_METHODS, Field, Function, HOST_FUNCTIONS, KEPT_ROLLS, RX_METHODS, Site, Type};

/// The text of a `.d.luau` file, for `luau-lsp` and editors built on it.
pub fn type_definitions() -> String {
    let mut text = String::from("-- What fracas gives to scripts. Generated: do not edit.\n\n");
    text += &methods("Entity", ENTITY_METHODS);
    text += &methods("Reaction", RX_METHODS);

    // An editor cannot tell where a script stands, so `ev` has the fields of every place.
    let mut told: Vec<Field> = Vec::new();
    for field in Site::ALL.iter().filter(|site| **site != Site::Op).flat_map(|site| site.fields()) {
        if told.iter().all(|known| known.name != field.name) {
            told.push(*field);
        }
    }
    text += "declare self: Entity\ndeclare state: { [any]: any }\ndeclare rx: Reaction\n";
    text += &format!("declare ev: {{\n    {},\n}}\n", fields(&told).join(",\n    "));
    text += &format!("declare ctx: {}\n", luau(Type::Options(Site::Op.fields())));
    for Function { name, arguments, returns, summary } in HOST_FUNCTIONS {
        let (arguments, returns) = (fields(arguments).join(", "), returned(*returns));
        text += &format!("\n--- {summary}\ndeclare function {name}({arguments}): {returns}\n");
    }
    text
}

fn methods(owner: &str, methods: &[Function]) -> String {
    let mut text = format!("export type {owner} = {{\n");
    for Function { name, arguments, returns, summary } in methods {
        let arguments = [vec![format!("self: {owner}")], fields(arguments)].concat().join(", ");
        text += &format!("    --- {summary}\n");
        text += &format!("    {name}: ({arguments}) -> {},\n", returned(*returns));
    }
    text + "}\n\n"
}

fn fields(fields: &[Field]) -> Vec<String> {
    let written = |field: &Field| {
        format!("{}: {}{}", field.name, luau(field.holds), if field.optional { "?" } else { "" })
    };
    fields.iter().map(written).collect()
}

fn returned(returns: Option<Type>) -> String {
    returns.map_or("()".into(), luau)
}

fn luau(holds: Type) -> String {
    match holds {
        Type::Number => "number".into(),
        Type::Text | Type::Name(_) | Type::Roll => "string".into(),
        Type::Boolean => "boolean".into(),
        Type::Entity => "Entity".into(),
        Type::Tags => "{ [string]: boolean }".into(),
        Type::Values => "{ [string]: number }".into(),
        Type::Options(keys) => format!("{{ {} }}", fields(keys).join(", ")),
        Type::Modifiable => one_of(&MODIFIABLE),
        Type::KeptRoll => format!("({})", one_of(&KEPT_ROLLS)),
        Type::List(entry) => format!("{{ {} }}", luau(*entry)),
        Type::Anything => "any".into(),
    }
}

fn one_of<T>(words: &[(&str, T)]) -> String {
    let mut quoted: Vec<_> = words.iter().map(|(word, _)| format!("{word:?}")).collect();
    quoted.sort();
    quoted.join(" | ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn methods_fields_and_functions_are_declared() {
        let text = super::type_definitions();
        for line in [
            "    attr: (self: Entity, attribute: string) -> number,",
            "    modify: (self: Reaction, what: \"ac\" | \"amount\" | \"bane\" | \"boon\" | \"dc\" | \"mult\" | \"total\", amount: number) -> (),",
            "    affect_source: Entity?,",
            "    reroll: (self: Reaction, keep: (\"higher\" | \"lower\" | \"new\")?) -> (),",
            "    enemies: (self: Entity) -> { Entity },",
            "    parts: { { amount: number, type: string? } },",
            "declare function require(module: string): any",
            "declare function roll(dice: string): number",
        ] {
            assert!(text.lines().any(|written| written == line), "{line} is not in\n{text}");
        }
    }
}
