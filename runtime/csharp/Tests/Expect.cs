using System;
using System.Collections.Generic;

namespace Deckbench.Tests
{
    /// <summary>A failure throws, and its stack trace names the test.</summary>
    internal static class Expect
    {
        internal static int Passed { get; private set; }

        internal static void Equal<T>(T wanted, T found) =>
            That(EqualityComparer<T>.Default.Equals(wanted, found), $"wanted {wanted}, but found {found}");

        internal static void Contains(string part, string text) =>
            That(text.Contains(part, StringComparison.Ordinal), $"wanted '{part}' in '{text}'");

        internal static void Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T)
            {
                Passed++;
                return;
            }
            That(false, $"wanted a {typeof(T).Name}");
        }

        internal static void That(bool holds, string failure)
        {
            if (!holds)
            {
                throw new InvalidOperationException(failure);
            }
            Passed++;
        }
    }
}
