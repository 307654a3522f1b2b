using System;
using System.Text;

namespace Reckon
{
    public sealed class LinkOptions
    {
        /// <summary>0 takes a free one.</summary>
        public ushort Port { get; set; }

        /// <summary>Whether clients may push a definition.</summary>
        public bool AllowEdits { get; set; }

        /// <summary>Null is 4.</summary>
        public ushort? MaxClients { get; set; }

        /// <summary>Numeric. Null is 127.0.0.1.</summary>
        public string? Address { get; set; }

        /// <summary>Null is this user's own, which the tools find by themselves.</summary>
        public string? Token { get; set; }
    }

    /// <summary>The server's end of the link. It also closes when its definition is disposed.</summary>
    public sealed class Link : IDisposable
    {
        private Definition? definition;

        internal unsafe Link(Definition definition, LinkOptions options)
        {
            fixed (byte* address = Utf8(Text.Optional(options.Address, nameof(options))))
            fixed (byte* token = Utf8(Text.Optional(options.Token, nameof(options))))
            {
                var native = new Native.LinkOptions
                {
                    Size = sizeof(Native.LinkOptions),
                    Port = options.Port,
                    AllowEdits = options.AllowEdits ? 1 : 0,
                    MaxClients = options.MaxClients is 0
                        ? throw new ArgumentOutOfRangeException(nameof(options), "MaxClients must be at least 1.")
                        : options.MaxClients.GetValueOrDefault(),
                    Address = address,
                    Token = token,
                };
                definition.Check(Native.reckon_link_open(definition.Handle, &native, out int port));
                Port = port;
            }
            this.definition = definition;
        }

        public int Port { get; }

        /// <summary>Answers clients, and applies a push as a reload. Call it between ticks, even in a pause.</summary>
        public void Update(TimeSpan now)
        {
            Definition linked = definition ?? throw new ObjectDisposedException(nameof(Link));
            linked.Check(Native.reckon_link_update(linked.Handle, Milliseconds.Of(now)));
            linked.FollowEdits();
        }

        public void Dispose()
        {
            Definition? linked = definition;
            definition = null;
            if (linked is { IsDisposed: false })
            {
                linked.Check(Native.reckon_link_close(linked.Handle));
            }
        }

        private static byte[]? Utf8(string? text) => text == null ? null : Encoding.UTF8.GetBytes(text + '\0');
    }
}
