#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Deckbench
{
    /// <summary>Turns text into a <see cref="JsonValue"/>.</summary>
    internal sealed class JsonReader
    {
        // A stack overflow cannot be caught, so a damaged save must be refused before it causes one.
        private const int MaxDepth = 256;

        private readonly string text;
        private readonly StringBuilder letters = new StringBuilder();
        private int at;

        private JsonReader(string text) => this.text = text;

        private char Next => at < text.Length ? text[at] : '\0';

        internal static JsonValue Read(string text)
        {
            var reader = new JsonReader(text);
            JsonValue value = reader.ReadValue(0);
            reader.SkipSpace();
            return reader.at == text.Length ? value : throw reader.Expected("the end");
        }

        private JsonValue ReadValue(int depth)
        {
            if (depth > MaxDepth)
            {
                throw Expected("less nesting");
            }
            SkipSpace();
            return Next switch
            {
                '{' => ReadObject(depth),
                '[' => ReadArray(depth),
                '"' => JsonValue.From(ReadString()),
                't' => ReadWord(JsonValue.From(true)),
                'f' => ReadWord(JsonValue.From(false)),
                'n' => ReadWord(JsonValue.Null),
                _ => ReadNumber(),
            };
        }

        private JsonValue ReadObject(int depth)
        {
            var fields = new List<(string, JsonValue)>();
            Require('{');
            while (!TakeAfterSpace('}'))
            {
                if (fields.Count > 0)
                {
                    Require(',');
                }
                string key = ReadString();
                Require(':');
                fields.Add((key, ReadValue(depth + 1)));
            }
            return new JsonValue(JsonKind.Fields, fields: fields);
        }

        private JsonValue ReadArray(int depth)
        {
            var items = new List<JsonValue>();
            Require('[');
            while (!TakeAfterSpace(']'))
            {
                if (items.Count > 0)
                {
                    Require(',');
                }
                items.Add(ReadValue(depth + 1));
            }
            return new JsonValue(JsonKind.List, items: items);
        }

        private string ReadString()
        {
            Require('"');
            letters.Clear();
            while (!Take('"'))
            {
                if (Next < ' ')
                {
                    throw Expected("the end of the string");
                }
                letters.Append(Take('\\') ? ReadEscape() : text[at++]);
            }
            return letters.ToString();
        }

        private char ReadEscape()
        {
            int simple = "\"\\/bfnrt".IndexOf(Next, StringComparison.Ordinal);
            if (simple >= 0)
            {
                at++;
                return "\"\\/\b\f\n\r\t"[simple];
            }
            if (Take('u') && at + 4 <= text.Length
                && ushort.TryParse(text.AsSpan(at, 4), NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out ushort code))
            {
                at += 4;
                return (char)code;
            }
            throw Expected("an escape");
        }

        private JsonValue ReadWord(JsonValue word)
        {
            if (string.CompareOrdinal(text, at, word.Literal, 0, word.Literal.Length) != 0)
            {
                throw Expected(word.Literal);
            }
            at += word.Literal.Length;
            return word;
        }

        private JsonValue ReadNumber()
        {
            int start = at;
            Take('-');
            if (!Take('0'))
            {
                RequireDigits(at == start ? "a value" : "a digit");
            }
            if (Take('.'))
            {
                RequireDigits("a digit");
            }
            if (Take('e') || Take('E'))
            {
                if (!Take('+'))
                {
                    Take('-');
                }
                RequireDigits("a digit");
            }
            return new JsonValue(JsonKind.Number, text[start..at]);
        }

        private void RequireDigits(string wanted)
        {
            int start = at;
            while (Next is >= '0' and <= '9')
            {
                at++;
            }
            if (at == start)
            {
                throw Expected(wanted);
            }
        }

        private void Require(char mark)
        {
            if (!TakeAfterSpace(mark))
            {
                throw Expected($"'{mark}'");
            }
        }

        private bool TakeAfterSpace(char mark)
        {
            SkipSpace();
            return Take(mark);
        }

        private bool Take(char mark)
        {
            if (Next != mark)
            {
                return false;
            }
            at++;
            return true;
        }

        private void SkipSpace()
        {
            while (Next is ' ' or '\t' or '\n' or '\r')
            {
                at++;
            }
        }

        private FormatException Expected(string wanted) =>
            new FormatException($"Not JSON: expected {wanted} at character {at + 1}.");
    }
}
