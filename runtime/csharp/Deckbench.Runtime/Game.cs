#nullable enable

using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Deckbench
{
    /// <summary>
    /// A game in play. Bad content and refused commands throw nothing: the reply's state has the
    /// cause as <see cref="State.LoadError"/> or <see cref="State.Error"/>.
    /// </summary>
    public sealed class Game : IDisposable
    {
        // A native reply lasts only until the next call, so this is locked until it has been copied.
        private readonly GameHandle handle;

        private Game(GameHandle handle) => this.handle = handle;

        /// <summary>Starts a game from the text of an exported <c>content.json</c>.</summary>
        public static Game Open(string contentJson, Setup? setup = null) =>
            OpenRaw(contentJson, (setup ?? new Setup()).ToJson().ToString());

        /// <summary>Starts a game whose set-up is JSON text.</summary>
        public static Game OpenRaw(string contentJson, string setupJson) =>
            new Game(Native.Open(Native.Encode(contentJson), Native.Encode(setupJson)));

        /// <summary>Carries out one command of the deck game.</summary>
        public Reply Send(Command command) => ReadReply(SendRaw(command.ToJson().ToString()));

        /// <summary>Gives the latest reply again. At first, that tells how the game starts.</summary>
        public Reply LatestReply() => ReadReply(LatestReplyRaw());

        /// <summary>
        /// Sends <c>legal</c>, and gives the moves that can be sent now. There are none once the
        /// game has ended.
        /// </summary>
        public IReadOnlyList<Command> Legal() => Send(new LegalCommand()).Legal ?? Array.Empty<Command>();

        /// <summary>Carries out one command of any rule set, as JSON text.</summary>
        public string SendRaw(string commandJson)
        {
            byte[] command = Native.Encode(commandJson);
            lock (handle)
            {
                return Marshal.PtrToStringUTF8(Native.Send(handle, command));
            }
        }

        /// <summary>Gives the latest reply again, as JSON text.</summary>
        public string LatestReplyRaw()
        {
            lock (handle)
            {
                return Marshal.PtrToStringUTF8(Native.Reply(handle));
            }
        }

        /// <summary>Frees the game. Any later use throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose()
        {
            lock (handle)
            {
                handle.Dispose();
            }
        }

        private static Reply ReadReply(string json) => new Reply(JsonValue.Parse(json));
    }
}
