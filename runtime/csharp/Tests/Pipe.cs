using System;
using System.IO;

namespace Deckbench.Tests
{
    /// <summary>
    /// Answers commands as <c>deckbench play</c> does, for the comparison with it. Each reply is
    /// printed twice: as it came, and written anew from the typed objects.
    /// </summary>
    internal static class Pipe
    {
        internal static void Run(string content, string setup)
        {
            using var input = new StreamReader(Console.OpenStandardInput());
            using var output = new StreamWriter(Console.OpenStandardOutput());
            using Game game = Game.OpenRaw(content, setup);
            string reply = game.LatestReplyRaw();
            while (true)
            {
                output.WriteLine(reply);
                output.WriteLine(game.LatestReply().ToJson());
                if (input.ReadLine() is not string command)
                {
                    return;
                }
                reply = game.SendRaw(command);
            }
        }
    }
}
