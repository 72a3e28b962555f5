#nullable enable

using System;
using System.Globalization;

namespace Deckbench
{
    /// <summary>What sort of fighter a <see cref="FighterRef"/> means.</summary>
    public enum FighterRole
    {
        /// <summary>Nobody, as the target of a card that needs none.</summary>
        Nobody,
        /// <summary>The player.</summary>
        Player,
        /// <summary>One of <see cref="Combat.Enemies"/>.</summary>
        Enemy,
        /// <summary>One of <see cref="Combat.Allies"/>.</summary>
        Ally,
    }

    /// <summary>Someone in a fight, as an event names them.</summary>
    public readonly struct FighterRef
    {
        private const string AllyPrefix = "ally:";

        /// <summary>Names a fighter.</summary>
        public FighterRef(FighterRole role, int index = 0)
        {
            Role = role;
            Index = index;
        }

        /// <summary>What sort of fighter it is.</summary>
        public FighterRole Role { get; }

        /// <summary>Which enemy or ally it is. Otherwise 0.</summary>
        public int Index { get; }

        internal static FighterRef FromJson(JsonValue json)
        {
            if (json.Kind == JsonKind.Number && json.AsInt() >= 0)
            {
                return new FighterRef(FighterRole.Enemy, json.AsInt());
            }
            string word = json.AsString();
            if (word.StartsWith(AllyPrefix, StringComparison.Ordinal)
                && int.TryParse(word.AsSpan(AllyPrefix.Length), NumberStyles.None, CultureInfo.InvariantCulture, out int index))
            {
                return new FighterRef(FighterRole.Ally, index);
            }
            return new FighterRef(word == "player" ? FighterRole.Player : FighterRole.Nobody);
        }

        internal JsonValue ToJson() => Role switch
        {
            FighterRole.Player => JsonValue.From("player"),
            FighterRole.Enemy => JsonValue.From(Index),
            FighterRole.Ally => JsonValue.From(AllyPrefix + Index.ToString(CultureInfo.InvariantCulture)),
            _ => JsonValue.From(-1),
        };
    }
}
