// Plays a whole run, and prints each reply. Usage: Example CONTENT_JSON SEED

using System;
using System.Globalization;
using System.IO;
using Deckbench;

if (args.Length != 2 || !ulong.TryParse(args[1], CultureInfo.InvariantCulture, out ulong seed))
{
    Console.Error.WriteLine("usage: Example CONTENT_JSON SEED");
    return 2;
}

using Game game = Game.Open(File.ReadAllText(args[0]), new Setup { Seed = seed });
Reply reply = game.LatestReply();
if (reply.State.Phase == Phase.Loading)
{
    Console.Error.WriteLine(reply.State.LoadError);
    return 1;
}
Console.WriteLine(game.LatestReplyRaw());

int damageDealt = 0;
for (int step = 0; ; step++)
{
    var legal = game.Legal();
    Console.WriteLine(game.LatestReplyRaw());
    if (legal.Count == 0)
    {
        break;
    }

    // A real game would ask the player here.
    reply = game.Send(legal[step % legal.Count]);
    Console.WriteLine(game.LatestReplyRaw());

    // It would animate these.
    foreach (GameEvent happened in reply.Events)
    {
        if (happened is DamageEvent { To: { Role: FighterRole.Enemy } } hit)
        {
            damageDealt += hit.Amount;
        }
    }
}

Console.Error.WriteLine($"{reply.State.Phase} on floor {reply.State.Floor}, with {damageDealt} damage dealt");
return 0;
