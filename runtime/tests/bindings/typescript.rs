//! The protocol as TypeScript declarations. Fields keep their names, since a reply is plain JSON.

use crate::protocol::{Definition, Field, Shape, Special, Type};

pub fn generate(definitions: &[Definition]) -> String {
    let declarations: Vec<_> = definitions.iter().map(declaration).collect();
    declarations.join("\n")
}

fn declaration(definition: &Definition) -> String {
    let name = &definition.name;
    let code = match &definition.shape {
        Shape::Object(fields) => {
            let fields: String = fields.iter().map(property).collect();
            format!("interface {name} {{\n{fields}}}")
        }
        Shape::Enum(words) => {
            let words: Vec<_> = words.iter().map(|word| format!("{word:?}")).collect();
            format!("type {name} = {};", words.join(" | "))
        }
        Shape::Union { members, .. } => {
            let names: Vec<_> = members.iter().map(|member| member.name.as_str()).collect();
            format!("type {name} =\n  | {};", names.join("\n  | "))
        }
        Shape::Special(special) => format!("type {name} = {};", special_type(*special)),
    };
    format!("/** {} */\nexport {code}\n", definition.description)
}

fn property(field: &Field) -> String {
    let mark = if field.is_optional { "?" } else { "" };
    format!(
        "  /** {} */\n  {}{mark}: {};\n",
        field.description,
        field.name,
        type_name(&field.value)
    )
}

fn special_type(special: Special) -> &'static str {
    match special {
        Special::Seed => "number | bigint",
        Special::Save => "Readonly<Record<string, unknown>>",
        Special::FighterRef => "number | \"player\" | `ally:${number}`",
    }
}

fn type_name(value: &Type) -> String {
    match value {
        Type::Bool => "boolean".into(),
        Type::Int | Type::Int64 | Type::UInt64 => "number".into(),
        Type::Text => "string".into(),
        Type::Constant(word) => format!("{word:?}"),
        Type::Named(name) => name.clone(),
        Type::EnumExcept { name, word } => format!("Exclude<{name}, {word:?}>"),
        Type::FullOrPartial { full, partial } => format!("{full} | {partial}"),
        Type::List(item) => format!("Array<{}>", type_name(item)),
        Type::Map(item) => format!("Record<string, {}>", type_name(item)),
        Type::Nullable(value) => format!("{} | null", type_name(value)),
    }
}
