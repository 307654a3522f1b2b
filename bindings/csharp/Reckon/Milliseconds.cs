using System;

namespace Reckon
{
    /// <summary>The native library's unit of time. The ends of the two ranges stand for each other.</summary>
    internal static class Milliseconds
    {
        private const long Longest = long.MaxValue / TimeSpan.TicksPerMillisecond;

        internal static long Of(TimeSpan time) =>
            time == TimeSpan.MaxValue ? long.MaxValue : time.Ticks / TimeSpan.TicksPerMillisecond;

        internal static TimeSpan ToTimeSpan(long milliseconds) => milliseconds switch
        {
            > Longest => TimeSpan.MaxValue,
            < -Longest => TimeSpan.MinValue,
            _ => new TimeSpan(milliseconds * TimeSpan.TicksPerMillisecond),
        };
    }
}
