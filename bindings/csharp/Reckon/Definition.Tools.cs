using System;

namespace Reckon
{
    // What the command and the inspector see. A recording and a link get every think of the definition's brains.
    public sealed unsafe partial class Definition
    {
        /// <summary>Records until the result is disposed. The bytes go to FILE.partial until then.</summary>
        public Recording Record(string file)
        {
            Check(Native.reckon_record_start(Handle, Text.Required(file, nameof(file))));
            return new Recording(this);
        }

        /// <summary>Listens for the inspector and <c>reckon attach</c> until the result is disposed.</summary>
        public Link OpenLink(LinkOptions? options = null) => new Link(this, options ?? new LinkOptions());

        /// <summary>Names a bot or a target. The team colors it on the map. Null keeps the earlier text.</summary>
        public void Label(TimeSpan now, ulong id, string? name, string? team = null) => Check(Native.reckon_label(
            Handle, Milliseconds.Of(now), id, Text.Optional(name, nameof(name)), Text.Optional(team, nameof(team))));

        /// <summary>Says where a bot or a target is.</summary>
        public void Locate(TimeSpan now, ulong id, MapPosition position) =>
            Check(Native.reckon_locate(Handle, Milliseconds.Of(now), &id, &position, 1));

        /// <summary>The same for many.</summary>
        public void Locate(TimeSpan now, Slice<ulong> ids, Slice<MapPosition> positions)
        {
            if (ids.Required(nameof(ids)).Count != positions.Required(nameof(positions)).Count)
            {
                throw new ArgumentException($"There are {ids.Count} ids, but {positions.Count} positions.",
                    nameof(positions));
            }
            fixed (ulong* idArray = ids.Array)
            fixed (MapPosition* positionArray = positions.Array)
            {
                Check(Native.reckon_locate(Handle, Milliseconds.Of(now), idArray + ids.Start,
                    positionArray + positions.Start, (uint)ids.Count));
            }
        }

        /// <summary>Drops the label and the position of a target that is gone.</summary>
        public void Forget(TimeSpan now, ulong id) => Check(Native.reckon_forget(Handle, Milliseconds.Of(now), id));

        /// <summary>Records an event of the game, such as "death". Without a bot it concerns the whole match.</summary>
        public void Mark(TimeSpan now, string name, ulong? bot = null, string? text = null) =>
            Check(Native.reckon_mark(Handle, Milliseconds.Of(now), Text.Required(name, nameof(name)),
                bot.GetValueOrDefault(), bot.HasValue, Text.Optional(text, nameof(text))));
    }
}
