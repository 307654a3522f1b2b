using System.Collections.Generic;

namespace Reckon
{
    /// <summary>How a definition declares an input.</summary>
    public sealed class InputInfo
    {
        private readonly Native.InputInfo info;

        internal InputInfo(Native.InputInfo info, string[] values)
        {
            this.info = info;
            Values = values;
        }

        /// <summary>Null for one of the bot's own.</summary>
        public GroupId? Group => info.Group != 0 ? new GroupId(info.Group) : null;

        public bool IsLazy => info.IsLazy != 0;

        /// <summary>A formula gives it, so you do not.</summary>
        public bool IsDerived => info.IsDerived != 0;

        public bool HasDefault => info.HasDefault != 0;

        /// <summary>An <c>equals</c> reads it, so its column may hold no whole number that was rounded.</summary>
        public bool IsExact => info.IsExact != 0;

        /// <summary>Its named values, by position.</summary>
        public IReadOnlyList<string> Values { get; }
    }
}
