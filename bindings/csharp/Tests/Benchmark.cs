using System;
using System.Diagnostics;
using System.Globalization;
using System.Linq;

namespace Reckon.Tests
{
    /// <summary>A batch from C# against one from C++, on the same replay. The two take turns.</summary>
    internal static class Benchmark
    {
        private const int Rounds = 3;
        private const int Passes = 5;
        private const double Limit = 1.3;

        internal static int Run(string reckonReplay, string file)
        {
            using var replay = new Replay(file);
            double cpp = double.MaxValue;
            double csharp = double.MaxValue;
            for (int round = 0; round < Rounds; ++round)
            {
                string printed = Support.Run(reckonReplay, new[] { "time", file, $"{Passes}" });
                cpp = Math.Min(cpp, double.Parse(printed, CultureInfo.InvariantCulture));
                csharp = Math.Min(csharp, NanosecondsAThink(replay));
            }
            long bytes = BytesOnceWarm(replay);
            Console.WriteLine($"csharp={csharp / cpp:F2} ({csharp:F0} ns a think, C++ {cpp:F0} ns), " +
                $"{bytes} bytes allocated once warm");
            return csharp <= Limit * cpp && bytes == 0 ? 0 : 1;
        }

        /// <summary>What the thinks of a batch's second pass allocate on the managed heap.</summary>
        internal static long BytesOnceWarm(Replay replay)
        {
            using var batch = new Batch(replay.Definition);
            Pass(replay, batch, GC.GetAllocatedBytesForCurrentThread);
            return Pass(replay, batch, GC.GetAllocatedBytesForCurrentThread).Sum();
        }

        /// <summary>From the least time that each tick took.</summary>
        private static double NanosecondsAThink(Replay replay)
        {
            long[] least = Enumerable.Repeat(long.MaxValue, replay.Ticks.Count).ToArray();
            for (int pass = 0; pass < Passes; ++pass)
            {
                using var batch = new Batch(replay.Definition);
                least = least.Zip(Pass(replay, batch, Stopwatch.GetTimestamp), Math.Min).ToArray();
            }
            return least.Sum() * 1e9 / Stopwatch.Frequency / replay.Ticks.Sum(tick => tick.Bots.Length);
        }

        /// <summary>Plays with new brains, and returns how far the counter went in each tick's think.</summary>
        private static long[] Pass(Replay replay, Batch batch, Func<long> counter)
        {
            Brain[] brains = replay.MakeBrains();
            var counts = new long[replay.Ticks.Count];
            ulong runs = 0;
            for (int index = 0; index < counts.Length; ++index)
            {
                Brain[] rows = replay.Ticks[index].Prepare(brains);
                long before = counter();
                Thought thought = replay.Ticks[index].Think(batch, rows);
                foreach (Stop stop in thought.Stopped)
                {
                    runs += stop.Decision.Run;
                }
                foreach (Decision decision in thought.Started)
                {
                    runs += decision.Run;
                }
                counts[index] = counter() - before;
            }
            Array.ForEach(brains, brain => brain.Dispose());
            Expect.True(runs > 0);
            return counts;
        }
    }
}
