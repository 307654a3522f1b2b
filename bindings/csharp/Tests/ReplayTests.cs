using System.Linq;

namespace Reckon.Tests
{
    internal static class ReplayTests
    {
        public static void TheArenaHasTheDecisionsAndScoreBitsOfCpp()
        {
            using var replay = new Replay(Program.ReplayFile);
            using var batch = new Batch(replay.Definition);
            Brain[] brains = replay.MakeBrains();
            foreach (Tick tick in replay.Ticks)
            {
                Expect.Equal(tick.Events.ToString(), replay.Lines(tick.Think(batch, tick.Prepare(brains))));
            }
            Expect.True(replay.Ticks.Count(tick => tick.Events.Length > 0) > 100);
        }

        public static void AWarmBatchAllocatesNothing()
        {
            using var replay = new Replay(Program.ReplayFile);
            Expect.Equal(0, Benchmark.BytesOnceWarm(replay));
        }
    }
}
