#nullable enable

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Deckbench
{
    /// <summary>The functions of <c>deckbench.h</c>.</summary>
    internal static class Native
    {
        private const string Library = "deckbench_runtime";

        [DllImport(Library, EntryPoint = "deckbench_open", CallingConvention = CallingConvention.Cdecl)]
        internal static extern GameHandle Open(byte[] contentJson, byte[] setupJson);

        [DllImport(Library, EntryPoint = "deckbench_send", CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr Send(GameHandle game, byte[] commandJson);

        [DllImport(Library, EntryPoint = "deckbench_reply", CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr Reply(GameHandle game);

        [DllImport(Library, EntryPoint = "deckbench_close", CallingConvention = CallingConvention.Cdecl)]
        internal static extern void Close(IntPtr game);

        /// <summary>
        /// Gives UTF-8 that ends with a zero. A zero within would cut the text short, so it is spelt
        /// as JSON's escape: inside a string that means the same, and elsewhere it is refused.
        /// </summary>
        internal static byte[] Encode(string json)
        {
            string whole = json.Replace("\0", "\\u0000", StringComparison.Ordinal);
            var bytes = new byte[Encoding.UTF8.GetByteCount(whole) + 1];
            Encoding.UTF8.GetBytes(whole, 0, whole.Length, bytes, 0);
            return bytes;
        }
    }

    /// <summary>Closes a game once, even if it is never disposed of.</summary>
    internal sealed class GameHandle : SafeHandle
    {
        public GameHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.Close(handle);
            return true;
        }
    }
}
