#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Deckbench
{
    /// <summary>What a <see cref="JsonValue"/> holds.</summary>
    public enum JsonKind
    {
        /// <summary>Null, or something that is missing.</summary>
        Null,
        /// <summary>True or false.</summary>
        Bool,
        /// <summary>A number.</summary>
        Number,
        /// <summary>A string.</summary>
        Text,
        /// <summary>An array.</summary>
        List,
        /// <summary>An object.</summary>
        Fields,
    }

    /// <summary>
    /// A piece of JSON, since Unity has no System.Text.Json. It never changes. Whatever is missing
    /// or of another kind reads as empty, 0 or false.
    /// </summary>
    public sealed class JsonValue
    {
        /// <summary>JSON's null.</summary>
        public static readonly JsonValue Null = new JsonValue(JsonKind.Null, "null");

        private static readonly JsonValue True = new JsonValue(JsonKind.Bool, "true");
        private static readonly JsonValue False = new JsonValue(JsonKind.Bool, "false");

        internal JsonValue(
            JsonKind kind,
            string literal = "",
            IReadOnlyList<JsonValue>? items = null,
            IReadOnlyList<(string, JsonValue)>? fields = null)
        {
            Kind = kind;
            Literal = literal;
            Items = items ?? Array.Empty<JsonValue>();
            Fields = fields ?? Array.Empty<(string, JsonValue)>();
        }

        /// <summary>What it holds.</summary>
        public JsonKind Kind { get; }

        /// <summary>Whether it is null or missing.</summary>
        public bool IsNull => Kind == JsonKind.Null;

        /// <summary>The items of an array.</summary>
        public IReadOnlyList<JsonValue> Items { get; }

        /// <summary>The fields of an object, in order.</summary>
        public IReadOnlyList<(string Key, JsonValue Value)> Fields { get; }

        /// <summary>A number stays as it was spelt, so that no digit of it is ever lost.</summary>
        internal string Literal { get; }

        /// <summary>A field of an object.</summary>
        public JsonValue this[string key]
        {
            get
            {
                for (int at = 0; at < Fields.Count; at++)
                {
                    if (Fields[at].Key == key)
                    {
                        return Fields[at].Value;
                    }
                }
                return Null;
            }
        }

        private string Digits => Kind == JsonKind.Number ? Literal : "";

        /// <summary>Reads JSON text.</summary>
        /// <exception cref="FormatException">The text is not JSON.</exception>
        public static JsonValue Parse(string text) => JsonReader.Read(text);

        /// <summary>Makes true or false.</summary>
        public static JsonValue From(bool value) => value ? True : False;

        /// <summary>Makes a number.</summary>
        public static JsonValue From(long value) =>
            new JsonValue(JsonKind.Number, value.ToString(CultureInfo.InvariantCulture));

        /// <summary>Makes a number.</summary>
        public static JsonValue From(ulong value) =>
            new JsonValue(JsonKind.Number, value.ToString(CultureInfo.InvariantCulture));

        /// <summary>Makes a string.</summary>
        public static JsonValue From(string value) => new JsonValue(JsonKind.Text, value);

        /// <summary>Makes an array.</summary>
        public static JsonValue FromList<T>(IEnumerable<T> items, Func<T, JsonValue> write) =>
            new JsonValue(JsonKind.List, items: items.Select(write).ToArray());

        /// <summary>Makes an object. A field whose value is C#'s null is left out.</summary>
        public static JsonValue FromFields(params (string Key, JsonValue? Value)[] fields)
        {
            var given = new List<(string, JsonValue)>(fields.Length);
            foreach ((string key, JsonValue? value) in fields)
            {
                if (value != null)
                {
                    given.Add((key, value));
                }
            }
            return new JsonValue(JsonKind.Fields, fields: given);
        }

        /// <summary>Makes an object whose fields are all of one type.</summary>
        public static JsonValue FromDictionary<T>(IReadOnlyDictionary<string, T> fields, Func<T, JsonValue> write) =>
            new JsonValue(JsonKind.Fields, fields: fields.Select(field => (field.Key, write(field.Value))).ToArray());

        /// <summary>Whether it is true.</summary>
        public bool AsBool() => this == True;

        /// <summary>The whole number. One that is too large for an int gives the nearest that fits.</summary>
        public int AsInt() => (int)Math.Clamp(AsInt64(), int.MinValue, int.MaxValue);

        /// <summary>The whole number, such as a uid.</summary>
        public long AsInt64() =>
            long.TryParse(Digits, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out long number) ? number : 0;

        /// <summary>The whole number, such as a seed.</summary>
        public ulong AsUInt64() =>
            ulong.TryParse(Digits, NumberStyles.None, CultureInfo.InvariantCulture, out ulong number) ? number : 0;

        /// <summary>The string.</summary>
        public string AsString() => Kind == JsonKind.Text ? Literal : "";

        /// <summary>Reads each item of an array.</summary>
        public IReadOnlyList<T> AsList<T>(Func<JsonValue, T> read) => Items.Select(read).ToArray();

        /// <summary>Reads each field of an object.</summary>
        public IReadOnlyDictionary<string, T> AsDictionary<T>(Func<JsonValue, T> read)
        {
            var dictionary = new Dictionary<string, T>(Fields.Count);
            foreach ((string key, JsonValue value) in Fields)
            {
                dictionary.TryAdd(key, read(value));
            }
            return dictionary;
        }

        /// <summary>Gives the JSON text, on one line.</summary>
        public override string ToString() => JsonWriter.Write(this);
    }
}
