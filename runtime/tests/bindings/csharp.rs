//! The protocol as C# 9 classes. Each reads and writes itself, so that nothing needs reflection.

use crate::protocol::{Definition, Field, Member, Shape, Special, Type};

pub fn generate(definitions: &[Definition]) -> String {
    let generator = Generator { definitions };
    let mut types = Vec::new();
    let mut converters = Vec::new();
    for definition in definitions {
        let name = &definition.name;
        let code = match &definition.shape {
            Shape::Object(_) if generator.is_partial(name) => continue,
            Shape::Object(fields) => generator.class(name, fields),
            Shape::Enum(words) => {
                converters.push(enum_converters(name, words));
                enum_declaration(name, words)
            }
            Shape::Union { tag, members } => union_classes(name, tag, members),
            Shape::Special(_) => continue,
        };
        types.push(summary(&definition.description) + &code);
    }
    types.push(block("internal static class Words", &converters.join("\n")));
    format!(
        "#nullable enable\n\nusing System;\nusing System.Collections.Generic;\n\n{}",
        block("namespace Deckbench", &types.join("\n"))
    )
}

struct Generator<'a> {
    definitions: &'a [Definition],
}

/// How a value of one type is declared, read and written.
struct Binding {
    type_name: String,
    /// What a required property holds at first, if its type's default would be null.
    initial: Option<String>,
    read: String,
    write: String,
}

impl Generator<'_> {
    /// A missing field reads as empty, so the full class serves for the partial object too.
    fn is_partial(&self, name: &str) -> bool {
        self.definitions.iter().any(|definition| {
            let Shape::Object(fields) = &definition.shape else {
                return false;
            };
            fields.iter().any(
                |field| matches!(&field.value, Type::FullOrPartial { partial, .. } if partial == name),
            )
        })
    }

    fn union_of(&self, name: &str) -> Option<&str> {
        let union = self.definitions.iter().find(|definition| {
            matches!(&definition.shape, Shape::Union { members, .. } if members.iter().any(|member| member.name == name))
        });
        union.map(|union| union.name.as_str())
    }

    fn class(&self, name: &str, fields: &[Field]) -> String {
        let mut members = Vec::new();
        let mut reads = String::new();
        let mut writes = Vec::new();
        for field in fields {
            let key = &field.name;
            let property = pascal_case(key);
            let about = summary(&field.description);
            if let Type::Constant(word) = &field.value {
                members.push(format!(
                    "{about}public override string {property} => {word:?};\n"
                ));
                writes.push(format!("({key:?}, JsonValue.From({property}))"));
                continue;
            }
            let json = format!("json[{key:?}]");
            let binding = if field.is_optional {
                // C#'s null leaves the field out, whereas `JsonValue.Null` is written.
                self.nullable(&field.value, &json, &property, "null")
            } else {
                self.binding(&field.value, &json, &property)
            };
            let initial = binding
                .initial
                .map_or(String::new(), |value| format!(" = {value};"));
            members.push(format!(
                "{about}public {} {property} {{ get; set; }}{initial}\n",
                binding.type_name
            ));
            reads += &format!("{property} = {};\n", binding.read);
            writes.push(format!("({key:?}, {})", binding.write));
        }
        let (base, modifier) = match self.union_of(name) {
            Some(union) => (format!(" : {union}"), "override "),
            None => (String::new(), ""),
        };
        members.push(
            summary("Makes one whose fields are empty.") + &format!("public {name}() {{ }}\n"),
        );
        members.push(block(&format!("internal {name}(JsonValue json)"), &reads));
        members.push(format!(
            "{}public {modifier}JsonValue ToJson() => JsonValue.FromFields(\n{}",
            summary("Writes the properties as the protocol spells them."),
            indent(&(writes.join(",\n") + ");"))
        ));
        block(
            &format!("public sealed class {name}{base}"),
            &members.join("\n"),
        )
    }

    /// `json` is the expression that is read, and `held` the one that is written.
    fn binding(&self, value: &Type, json: &str, held: &str) -> Binding {
        match value {
            Type::Bool => primitive("bool", "AsBool", json, held),
            Type::Int => primitive("int", "AsInt", json, held),
            Type::Int64 => primitive("long", "AsInt64", json, held),
            Type::UInt64 => primitive("ulong", "AsUInt64", json, held),
            Type::Text | Type::Constant(_) => Binding {
                initial: Some("\"\"".into()),
                ..primitive("string", "AsString", json, held)
            },
            Type::Named(name)
            | Type::EnumExcept { name, .. }
            | Type::FullOrPartial { full: name, .. } => self.named(name, json, held),
            Type::List(item) => {
                let item = self.binding(item, "item", "item");
                let of = item.type_name;
                Binding {
                    type_name: format!("IReadOnlyList<{of}>"),
                    initial: Some(format!("Array.Empty<{of}>()")),
                    read: format!("{json}.AsList<{of}>(item => {})", item.read),
                    write: format!("JsonValue.FromList({held}, item => {})", item.write),
                }
            }
            Type::Map(item) => {
                let item = self.binding(item, "item", "item");
                let of = item.type_name;
                Binding {
                    type_name: format!("IReadOnlyDictionary<string, {of}>"),
                    initial: Some(format!("new Dictionary<string, {of}>()")),
                    read: format!("{json}.AsDictionary<{of}>(item => {})", item.read),
                    write: format!("JsonValue.FromDictionary({held}, item => {})", item.write),
                }
            }
            Type::Nullable(value) => self.nullable(value, json, held, "JsonValue.Null"),
        }
    }

    fn nullable(&self, value: &Type, json: &str, held: &str, written_for_null: &str) -> Binding {
        let present = format!("some{}", pascal_case(held));
        let inner = self.binding(value, json, &present);
        Binding {
            type_name: format!("{}?", inner.type_name),
            initial: None,
            read: format!("{json}.IsNull ? null : {}", inner.read),
            write: format!(
                "{held} is {{ }} {present} ? {} : {written_for_null}",
                inner.write
            ),
        }
    }

    fn named(&self, name: &str, json: &str, held: &str) -> Binding {
        let Some(definition) = self.definitions.iter().find(|each| each.name == name) else {
            panic!("the schema does not define `{name}`");
        };
        let reads_itself = Binding {
            type_name: name.into(),
            initial: None,
            read: format!("{name}.FromJson({json})"),
            write: format!("{held}.ToJson()"),
        };
        match definition.shape {
            Shape::Union { .. } | Shape::Special(Special::FighterRef) => reads_itself,
            Shape::Object(_) => Binding {
                initial: Some(format!("new {name}()")),
                read: format!("new {name}({json})"),
                ..reads_itself
            },
            Shape::Enum(_) => Binding {
                read: format!("Words.Read{name}({json})"),
                write: format!("Words.Write({held})"),
                ..reads_itself
            },
            Shape::Special(Special::Seed) => self.binding(&Type::UInt64, json, held),
            Shape::Special(Special::Save) => Binding {
                type_name: "JsonValue".into(),
                initial: Some("JsonValue.Null".into()),
                read: json.into(),
                write: held.into(),
            },
        }
    }
}

fn primitive(type_name: &str, reader: &str, json: &str, held: &str) -> Binding {
    Binding {
        type_name: type_name.into(),
        initial: None,
        read: format!("{json}.{reader}()"),
        write: format!("JsonValue.From({held})"),
    }
}

/// The base class, and the member that stands for whatever a later release adds.
fn union_classes(name: &str, tag: &str, members: &[Member]) -> String {
    let property = pascal_case(tag);
    let mut arms = String::new();
    for member in members {
        arms += &format!("    {:?} => new {}(json),\n", member.word, member.name);
    }
    let base = format!(
        "/// <summary>The word that the protocol has for this.</summary>
public abstract string {property} {{ get; }}

/// <summary>Writes the properties as the protocol spells them.</summary>
public abstract JsonValue ToJson();

/// <summary>Reads one of whichever kind.</summary>
public static {name} FromJson(JsonValue json) => json[{tag:?}].AsString() switch
{{
{arms}    _ => new Unknown{name}(json),
}};
"
    );
    let unknown = format!(
        "private readonly JsonValue json;

internal Unknown{name}(JsonValue json) => this.json = json;

/// <inheritdoc/>
public override string {property} => json[{tag:?}].AsString();

/// <summary>Gives all of it, as it came.</summary>
public override JsonValue ToJson() => json;
"
    );
    format!(
        "{}\n{}{}",
        block(&format!("public abstract class {name}"), &base),
        summary("One of a kind that was added after these types were generated."),
        block(
            &format!("public sealed class Unknown{name} : {name}"),
            &unknown
        )
    )
}

fn enum_declaration(name: &str, words: &[String]) -> String {
    let mut body = summary("A word that was added after these types were generated.");
    body += "Unknown,\n";
    for word in words {
        body += &summary(&format!("`{word}`"));
        body += &format!("{},\n", pascal_case(word));
    }
    block(&format!("public enum {name}"), &body)
}

fn enum_converters(name: &str, words: &[String]) -> String {
    let mut reads = String::new();
    let mut writes = String::new();
    for word in words {
        let value = format!("{name}.{}", pascal_case(word));
        reads += &format!("    {word:?} => {value},\n");
        writes += &format!("    {value} => {word:?},\n");
    }
    format!(
        "internal static {name} Read{name}(JsonValue json) => json.AsString() switch
{{
{reads}    _ => {name}.Unknown,
}};

internal static JsonValue Write({name} value) => JsonValue.From(value switch
{{
{writes}    _ => \"unknown\",
}});
"
    )
}

/// What the description has in backticks becomes `<c>`.
fn summary(description: &str) -> String {
    let escaped = description.replace('&', "&amp;").replace('<', "&lt;");
    let mut xml = String::new();
    for (index, part) in escaped.split('`').enumerate() {
        if index % 2 == 0 {
            xml += part;
        } else {
            xml += &format!("<c>{part}</c>");
        }
    }
    format!("/// <summary>{xml}</summary>\n")
}

fn block(heading: &str, body: &str) -> String {
    format!("{heading}\n{{\n{}}}\n", indent(body))
}

fn indent(code: &str) -> String {
    let mut indented = String::new();
    for line in code.lines() {
        if !line.is_empty() {
            indented += "    ";
        }
        indented += line;
        indented += "\n";
    }
    indented
}

fn pascal_case(name: &str) -> String {
    let mut result = String::new();
    for word in name.split('_') {
        let mut letters = word.chars();
        result.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        result.extend(letters);
    }
    result
}
