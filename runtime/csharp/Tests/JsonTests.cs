using System;

namespace Deckbench.Tests
{
    internal static class JsonTests
    {
        internal static void Run()
        {
            NumbersKeepEveryDigit();
            EscapesAreReadAndWritten();
            WhatIsNotJsonIsRefused();
            KindsAddedLaterAreKept();
        }

        private static void NumbersKeepEveryDigit()
        {
            const string Text = "[18446744073709551615,-7,0.10e-3,{\"a\":[true,false,null],\"b\":{}},[]]";
            JsonValue json = JsonValue.Parse(Text);
            Expect.Equal(Text, json.ToString());
            Expect.Equal(ulong.MaxValue, json.Items[0].AsUInt64());
            Expect.Equal(int.MaxValue, JsonValue.Parse("4294967295").AsInt());
            Expect.Equal(-7, json.Items[1].AsInt());
        }

        private static void EscapesAreReadAndWritten()
        {
            const string Letters = "\"\\/\b\f\n\r\t\0é🂡";
            Expect.Equal(Letters, JsonValue.Parse(" \"\\\"\\\\\\/\\b\\f\\n\\r\\t\\u0000\\u00E9\\ud83c\\udca1\"\n").AsString());
            Expect.Equal(Letters, JsonValue.Parse(JsonValue.From(Letters).ToString()).AsString());
        }

        private static void WhatIsNotJsonIsRefused()
        {
            string[] texts =
            {
                "", "{", "[1,]", "[1 2]", "{\"a\":1,}", "{\"a\"}", "\"a", "\"\\", "\"\\u12", "tru", "01", "1.", "-",
                "{}\0", new string('[', 100_000),
            };
            foreach (string text in texts)
            {
                Expect.Throws<FormatException>(() => JsonValue.Parse(text));
            }
        }

        private static void KindsAddedLaterAreKept()
        {
            GameEvent added = GameEvent.FromJson(JsonValue.Parse("{\"kind\":\"eclipse\",\"moons\":2}"));
            Expect.That(added is UnknownGameEvent { Kind: "eclipse" }, "the event is not an unknown one");
            Expect.Equal(2, added.ToJson()["moons"].AsInt());

            const string Dance = "{\"cmd\":\"dance\",\"steps\":3}";
            Expect.Equal(Dance, Command.FromJson(JsonValue.Parse(Dance)).ToJson().ToString());

            var entered = (EnterEvent)GameEvent.FromJson(JsonValue.Parse("{\"kind\":\"enter\",\"room\":\"inn\",\"floor\":4,\"new\":1}"));
            Expect.Equal((RoomKind.Unknown, 4), (entered.Room, entered.Floor));
        }
    }
}
