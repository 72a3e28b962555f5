//! Reads the part of JSON Schema that the protocol uses. Any other shape is a panic, so that nothing
//! is generated from a guess.

use serde_json::Value as Json;

pub struct Definition {
    pub name: String,
    pub description: String,
    pub shape: Shape,
}

pub enum Shape {
    Object(Vec<Field>),
    Enum(Vec<String>),
    /// Objects that are told apart by a constant in the field `tag`.
    Union {
        tag: String,
        members: Vec<Member>,
    },
    /// Each language has a type of its own for this, which no rule could derive.
    Special(Special),
}

#[derive(Clone, Copy)]
pub enum Special {
    Seed,
    Save,
    FighterRef,
}

pub struct Member {
    pub name: String,
    /// What the union's tag holds in this member.
    pub word: String,
}

pub struct Field {
    pub name: String,
    pub description: String,
    pub value: Type,
    pub is_optional: bool,
}

#[derive(Clone)]
pub enum Type {
    Bool,
    Int,
    /// An integer whose `maximum` does not fit 32 bits with a sign.
    Int64,
    UInt64,
    Text,
    Constant(String),
    Named(String),
    /// The enum of this name, without one of its words.
    EnumExcept {
        name: String,
        word: String,
    },
    /// The object `full`, or else `partial`, which has only some of its fields.
    FullOrPartial {
        full: String,
        partial: String,
    },
    List(Box<Type>),
    Map(Box<Type>),
    Nullable(Box<Type>),
}

pub fn read(schema: &Json) -> Vec<Definition> {
    let all = &schema["$defs"];
    let mut definitions = Vec::new();
    for (name, definition) in all.as_object().expect("the schema has `$defs`") {
        definitions.push(Definition {
            name: name.clone(),
            description: description_of(name, definition),
            shape: shape_of(name, definition, all),
        });
    }
    definitions
}

fn shape_of(name: &str, definition: &Json, all: &Json) -> Shape {
    match name {
        "Seed" => return Shape::Special(Special::Seed),
        "Save" => return Shape::Special(Special::Save),
        "FighterRef" => return Shape::Special(Special::FighterRef),
        _ => {}
    }
    if let Some(words) = definition["enum"].as_array() {
        return Shape::Enum(words.iter().map(text).collect());
    }
    if let Some(members) = definition["oneOf"].as_array() {
        return union_of(members, all);
    }
    assert!(
        definition["additionalProperties"] == false,
        "`{name}` must forbid other fields, or a new one of the engine's would go unnoticed"
    );
    Shape::Object(fields_of(definition))
}

fn union_of(references: &[Json], all: &Json) -> Shape {
    let mut tags = Vec::new();
    let mut members = Vec::new();
    for reference in references {
        let name = name_in(reference);
        let first = fields_of(&all[&name]).remove(0);
        let Type::Constant(word) = first.value else {
            panic!("the first field of `{name}` must be a constant");
        };
        tags.push(first.name);
        members.push(Member { name, word });
    }
    tags.dedup();
    assert!(tags.len() == 1, "a union has one tag, not {tags:?}");
    Shape::Union {
        tag: tags.remove(0),
        members,
    }
}

fn fields_of(object: &Json) -> Vec<Field> {
    let required = object["required"].as_array().cloned().unwrap_or_default();
    let properties = object["properties"].as_object();
    let mut fields = Vec::new();
    for (name, field) in properties.expect("an object has `properties`") {
        fields.push(Field {
            name: name.clone(),
            description: description_of(name, field),
            value: type_of(field),
            is_optional: !required.iter().any(|each| each == name),
        });
    }
    fields
}

fn type_of(schema: &Json) -> Type {
    if schema.get("$ref").is_some() {
        let name = name_in(schema);
        return match schema["not"].get("const").map(text) {
            Some(word) => Type::EnumExcept { name, word },
            None => Type::Named(name),
        };
    }
    if let Some(word) = schema.get("const") {
        return Type::Constant(text(word));
    }
    if let Some([value, null]) = schema["anyOf"].as_array().map(Vec::as_slice)
        && null["type"] == "null"
    {
        return Type::Nullable(Box::new(type_of(value)));
    }
    if let Some([full, partial]) = schema["oneOf"].as_array().map(Vec::as_slice) {
        return Type::FullOrPartial {
            full: name_in(full),
            partial: name_in(partial),
        };
    }
    match schema["type"].as_str() {
        Some("boolean") => Type::Bool,
        Some("integer") if schema["maximum"] == u64::MAX => Type::UInt64,
        Some("integer") if schema["maximum"].as_i64() > Some(i32::MAX.into()) => Type::Int64,
        Some("integer") => Type::Int,
        Some("string") => Type::Text,
        Some("array") => Type::List(Box::new(type_of(&schema["items"]))),
        Some("object") => Type::Map(Box::new(type_of(&schema["additionalProperties"]))),
        _ => panic!("no type can be generated for {schema}"),
    }
}

fn name_in(reference: &Json) -> String {
    text(&reference["$ref"]).replace("#/$defs/", "")
}

fn description_of(name: &str, schema: &Json) -> String {
    match schema.get("description") {
        Some(description) => text(description),
        None => panic!("`{name}` needs a description"),
    }
}

fn text(json: &Json) -> String {
    match json.as_str() {
        Some(text) => text.into(),
        None => panic!("{json} should be a string"),
    }
}
