using System;
using System.Linq;
using System.Threading.Tasks;

namespace Deckbench.Tests
{
    /// <summary>These play the export of <c>tests/spire</c>.</summary>
    internal sealed class GameTests
    {
        private readonly string content;

        internal GameTests(string content) => this.content = content;

        internal void Run()
        {
            PropertiesHoldTheValuesOfAFight();
            WhatCannotStartIsALoadError();
            ABadCommandIsAnError();
            AZeroDoesNotCutACommand();
            CheatsAreOffUnlessAskedFor();
            ASaveGoesOnExactlyInAnotherGame();
            ThreadsGetWholeReplies();
            UseAfterDisposeThrows();
        }

        private void PropertiesHoldTheValuesOfAFight()
        {
            string[] deck = { "bash", "defend" };
            var setup = new Setup { Seed = 7, Encounter = "cultist", Deck = deck, Relics = Array.Empty<string>(), Hp = 33, Stacked = true };
            using Game game = Game.Open(content, setup);
            State state = game.LatestReply().State;
            Expect.Equal((Phase.Combat, 7UL, 33, 80), (state.Phase, state.Seed, state.Hp, state.MaxHp));
            Expect.Equal(null, state.Shop);
            Card bash = state.Combat!.Hand[0];
            Expect.Equal(("Bash", 2, Aim.Enemy, true), (bash.Name, bash.Cost, bash.Target, bash.Playable));

            Reply reply = game.Send(game.Legal().OfType<PlayCommand>().Single(play => play.Uid == bash.Uid));
            DamageEvent hit = reply.Events.OfType<DamageEvent>().Single();
            Expect.Equal((FighterRole.Player, FighterRole.Enemy, 0, 8), (hit.From.Role, hit.To.Role, hit.To.Index, hit.Amount));
            Fighter cultist = reply.State.Combat!.Enemies[0];
            Expect.Equal((cultist.MaxHp - 8, 2), (cultist.Hp, cultist.Statuses["vulnerable"]));
        }

        private void WhatCannotStartIsALoadError()
        {
            foreach (string bad in new[] { "", "{\"cards\":", content + "\0 and more" })
            {
                using Game game = Game.Open(bad);
                State state = game.Send(new EndTurnCommand()).State;
                Expect.Equal(Phase.Loading, state.Phase);
                Expect.That(state.LoadError.Length > 0, "no cause is given");
                Expect.Equal(0, game.Legal().Count);
            }
            using Game unknown = Game.Open(content, new Setup { Character = "Zoë 🂡" });
            Expect.Contains("Zoë 🂡", unknown.LatestReply().State.LoadError);
        }

        private void ABadCommandIsAnError()
        {
            using Game game = Game.Open(content);
            Reply refused = game.Send(new ChooseCommand { Node = 9999 });
            Expect.That(refused.State.Error.Length > 0, "no cause is given");
            Expect.Equal(0, refused.Events.Count);
            Expect.Contains("not a JSON command", game.SendRaw("{"));
            Expect.Equal("", game.Send(game.Legal()[0]).State.Error);
        }

        private void AZeroDoesNotCutACommand()
        {
            using Game game = Game.Open(content);
            Expect.Contains("not a JSON command", game.SendRaw("{\"cmd\":\"legal\"}\0 and more"));
        }

        private void CheatsAreOffUnlessAskedFor()
        {
            var cheat = new CheatCommand { Kind = CheatKind.Card, Card = "bash+" };
            using Game fair = Game.Open(content);
            Expect.Contains("cheats are off", fair.Send(cheat).State.Error);
            using Game cheating = Game.Open(content, new Setup { Cheats = true, Encounter = "cultist" });
            Expect.Equal("bash", cheating.Send(cheat).State.Combat!.Hand.Single(card => card.Upgraded).Id);
        }

        private void ASaveGoesOnExactlyInAnotherGame()
        {
            using Game first = Game.Open(content, new Setup { Seed = ulong.MaxValue });
            for (int step = 0; step < 5; step++)
            {
                first.Send(first.Legal()[0]);
            }
            string stored = first.Send(new SaveCommand()).Save!.ToString();

            using Game second = Game.Open(content);
            Expect.Equal(ulong.MaxValue, second.Send(new LoadCommand { Save = JsonValue.Parse(stored) }).State.Seed);
            for (int step = 0; step < 20 && first.Legal() is { Count: > 0 } legal; step++)
            {
                first.Send(legal[0]);
                Expect.Equal("", second.Send(legal[0]).State.Error);
            }
            Expect.Equal(first.Send(new SaveCommand()).Save!.ToString(), second.Send(new SaveCommand()).Save!.ToString());
        }

        private void ThreadsGetWholeReplies()
        {
            using Game game = Game.Open(content);
            var versions = new int[100];
            Parallel.For(0, versions.Length, at => versions[at] = game.Send(new LegalCommand()).State.Version);
            Expect.Equal(versions.Length, versions.Distinct().Count());
        }

        private void UseAfterDisposeThrows()
        {
            Game game = Game.Open(content);
            game.Dispose();
            game.Dispose();
            Expect.Throws<ObjectDisposedException>(() => game.Legal());
            Expect.Throws<ObjectDisposedException>(() => game.LatestReply());
        }
    }
}
