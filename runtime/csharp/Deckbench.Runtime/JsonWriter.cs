#nullable enable

using System.Globalization;
using System.Text;

namespace Deckbench
{
    /// <summary>Turns a <see cref="JsonValue"/> into text.</summary>
    internal static class JsonWriter
    {
        internal static string Write(JsonValue value)
        {
            var text = new StringBuilder();
            WriteValue(text, value);
            return text.ToString();
        }

        private static void WriteValue(StringBuilder text, JsonValue value)
        {
            switch (value.Kind)
            {
                case JsonKind.Text:
                    WriteString(text, value.Literal);
                    break;
                case JsonKind.List:
                    text.Append('[');
                    for (int at = 0; at < value.Items.Count; at++)
                    {
                        text.Append(at == 0 ? "" : ",");
                        WriteValue(text, value.Items[at]);
                    }
                    text.Append(']');
                    break;
                case JsonKind.Fields:
                    text.Append('{');
                    for (int at = 0; at < value.Fields.Count; at++)
                    {
                        text.Append(at == 0 ? "" : ",");
                        WriteString(text, value.Fields[at].Key);
                        text.Append(':');
                        WriteValue(text, value.Fields[at].Value);
                    }
                    text.Append('}');
                    break;
                default:
                    text.Append(value.Literal);
                    break;
            }
        }

        private static void WriteString(StringBuilder text, string value)
        {
            text.Append('"');
            foreach (char letter in value)
            {
                if (letter == '"' || letter == '\\')
                {
                    text.Append('\\').Append(letter);
                }
                else if (letter < ' ')
                {
                    text.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                }
                else
                {
                    text.Append(letter);
                }
            }
            text.Append('"');
        }
    }
}
