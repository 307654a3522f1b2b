using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using static Reckon.Tests.Support;

namespace Reckon.Tests
{
    internal static class BatchTests
    {
        public static void EachBrainReadsItsRow()
        {
            using var world = new World();
            Batch batch = world.Batch;
            (InputId health, GroupId enemies, TargetInputId distance) = (world.Health, world.Enemies, world.Distance);
            var brains = new List<Brain?> { world.Brain, new Brain(world.Definition, 2), null };
            TimeSpan now = Seconds(0);
            bool LineOfSight(int row, ulong target) => row == 1 && target == 8;

            batch.Set(health, new float[] { 10, 100, 100 });
            batch.SetTargets(enemies, offsets: new[] { 0, 0, 2, 3 }, ids: new ulong[] { 7, 8, 7 });
            batch.Set(distance, new float[] { 10, 20, 5 });
            Thought thought = batch.Think(now, brains, question => LineOfSight(question.Row, question.Target));
            Expect.Equal("flee, attack 8", world.Definition.Show(thought.Started));
            Expect.Equal("0 1", string.Join(' ', thought.Started.Select(decision => decision.Row).Order()));
        }

        public static void AColumnMayBeAPartOfAnArrayAndIsReadAtTheThink()
        {
            using var world = new World();
            Brain[] brains = world.FillBatch();
            var health = new float[5];
            world.Batch.Set(world.Health, new ArraySegment<float>(health, 2, 3));
            world.Batch.Set(world.Visible, new Slice<float>(new[] { 1, 0, Batch.Unset }, 1, 2));
            (health[3], health[4]) = (100, 100);
            Thought thought = world.Batch.Think(Seconds(0), brains, question => question.Target == 8);
            Expect.Equal("flee, attack 8, patrol", world.Definition.Show(thought.Started));
            Expect.Throws<ArgumentOutOfRangeException>(() => _ = new Slice<float>(health, 3, 3));
            Expect.Throws<ArgumentOutOfRangeException>(() => _ = new Slice<float>(health, -1, 1));
        }

        public static void MistakesThrowAndChangeNoBrain()
        {
            using var world = new World();
            using var other = new World();
            Brain[] brains = world.FillBatch();
            void Think() => world.Batch.Think(Seconds(0), brains, _ => true);

            world.Batch.Set(world.Distance, new float[1]);
            Expect.Fails(Status.ShortArray, Think, "distance");
            world.FillBatch();
            world.Batch.SetTargets(world.Enemies, new[] { 0, -1, 2, 2 }, new ulong[2]);
            Expect.Fails(Status.ShortArray, Think, "enemies");
            world.FillBatch();
            brains[2] = other.Brain;
            Expect.Fails(Status.BadHandle, Think);
            other.Brain.Dispose();
            Expect.Throws<ObjectDisposedException>(Think, "row 2");
            Expect.Equal(0, brains[0].GetRunning().Length);

            Expect.Throws<ArgumentException>(() => world.Batch.Set(world.Health, new ulong[3]), "float");
            Expect.Throws<ArgumentNullException>(() => world.Batch.Set(world.Health, (float[]?)null));
            Expect.Throws<ArgumentException>(() => _ = new IdColumn(new ulong[3], new bool[2]));
        }

        public static void ARefusedBotIsListed()
        {
            using var world = new World();
            Thought thought = world.Batch.Think(Seconds(0), world.FillBatch());
            Refusal refusal = thought.Refusals.Single();
            Expect.Equal((1, RefusalCause.Unanswered), (refusal.Row, refusal.Cause));
            Expect.Contains("visible", refusal.Message);
            Expect.Equal("patrol, flee", world.Definition.Show(thought.Started));
        }

        public static void AnAnswerThatThrowsLosesNoOtherBotsEvents()
        {
            using var world = new World();
            Brain[] brains = world.FillBatch();
            Expect.Throws<TimeoutException>(() =>
                world.Batch.Think(Seconds(0), brains, _ => throw new TimeoutException()));
            Expect.Equal("patrol, flee", world.Definition.Show(world.Batch.Thought.Started));
            Expect.Equal(1, world.Batch.Thought.Refusals.Single().Row);
            Expect.Equal("attack 7", world.Definition.Show(world.Batch.Think(Seconds(1), brains, _ => true).Started));
        }

        public static void AThinkThatFailsLeavesNoOldEventsAndNoOpenQuestions()
        {
            using var world = new World();
            Brain[] brains = world.FillBatch();
            Expect.Equal(3, world.Batch.Think(Seconds(0), brains, _ => true).Started.Count);
            brains[0].Dispose();
            Expect.Throws<ObjectDisposedException>(() => world.Batch.Think(Seconds(1), brains));
            Expect.Equal(0, world.Batch.Thought.Started.Count);

            int[] offsets = { 0, 0, 2, 2 };
            brains = world.FillBatch();
            world.Batch.SetTargets(world.Enemies, offsets, new ulong[] { 7, 8 });
            Expect.Fails(Status.ShortArray, () => world.Batch.Think(Seconds(2), brains, _ => offsets[3] = 99));
            Expect.Equal(3, world.Batch.Think(Seconds(3), world.FillBatch(), _ => true).Started.Count);
        }

        public static void QuestionsComeInRounds()
        {
            using var world = new World();
            Questions last = default;
            Thought thought = world.Batch.ThinkInRounds(Seconds(0), world.FillBatch(), questions =>
            {
                last = questions;
                Expect.True(questions.All(question => question.Row == 1));
                Expect.Throws<ArgumentOutOfRangeException>(() => questions.Answer(questions.Count, true));
                Parallel.For(0, questions.Count, index => questions.Answer(index, questions[index].Target == 8));
            });
            Expect.Equal("patrol, attack 8, flee", world.Definition.Show(thought.Started));
            Expect.Throws<InvalidOperationException>(() => last.Answer(0, true), "over");
        }

        public static void EachThreadHasItsOwnBatch()
        {
            using var world = new World();
            Parallel.For(0, 4, thread =>
            {
                using var batch = new Batch(world.Definition);
                Brain[] brains = { new Brain(world.Definition, (ulong)thread) };
                for (uint tick = 0; tick < 200; ++tick)
                {
                    batch.Set(world.Health, new float[] { 100 });
                    batch.SetTargets(world.Enemies, new[] { 0, 1 }, new ulong[] { tick });
                    batch.Set(world.Distance, new float[] { 10 });
                    Thought thought = batch.Think(Seconds(20 * tick), brains, _ => true);
                    // Each attack loses its target in the next tick, and its cooldown leaves that one to `patrol`.
                    Expect.Equal(tick % 2 == 0 ? tick : null, thought.Started.Single().Target);
                }
            });
        }
    }
}
