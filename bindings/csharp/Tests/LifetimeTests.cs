using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using static Reckon.Tests.Support;

namespace Reckon.Tests
{
    internal static class LifetimeTests
    {
        public static void ADisposedObjectThrows()
        {
            var world = new World();
            var squad = new Squad(world.Definition);
            BehaviorId flee = world.Definition.Behavior("flee");
            Thought thought = world.Brain.Think(Seconds(0), world.Sense(10));
            Expect.Equal("flee", world.Definition.Name(flee));

            squad.Dispose();
            Expect.Throws<ObjectDisposedException>(() => world.Brain.Squad = squad, "Squad");
            world.Definition.Dispose();
            Expect.Throws<ObjectDisposedException>(() => world.Brain.Think(Seconds(1), world.Senses), "Definition");
            Expect.Throws<ObjectDisposedException>(() => world.Definition.Name(flee));
            Expect.Throws<ObjectDisposedException>(() => _ = new Brain(world.Definition, 2));
            world.Dispose();
            world.Dispose();
            Expect.Throws<ObjectDisposedException>(() => _ = world.Brain.Bot, "Brain");
            Expect.Throws<ObjectDisposedException>(world.Senses.Clear, "Senses");
            Expect.Throws<ObjectDisposedException>(world.Batch.Clear, "Batch");
            Expect.Throws<ObjectDisposedException>(() => squad.Settle(Seconds(0)), "Squad");
            Expect.Equal(flee, thought.Started.Single().Behavior);
        }

        public static void AnAnswerMayDisposeTheBatchOrABrain()
        {
            using var world = new World();
            ulong batch = HandleOf(world.Batch);
            bool wasAlive = false;
            Brain[] brains = world.FillBatch();
            Thought thought = world.Batch.Think(Seconds(0), brains, _ =>
            {
                brains[1].Dispose();
                world.Batch.Dispose();
                wasAlive = IsAlive(batch);
                return true;
            });
            Expect.Equal("patrol, attack 7, flee", world.Definition.Show(thought.Started));
            Expect.Equal((true, false), (wasAlive, IsAlive(batch)));
        }

        public static void TheCollectorFreesWhatWasNotDisposed()
        {
            using var world = new World();
            ulong batch = Dropped(() => HandleOf(new Batch(world.Definition)));
            CollectAndCompact();
            Expect.Equal((false, true), (IsAlive(batch), IsAlive(HandleOf(world.Batch))));
        }

        public static void ABrainKeepsItsDefinitionAndItsSquad()
        {
            Brain brain = Dropped(() =>
            {
                var definition = Definition.Parse("format = 2\nbehavior = [{ name = 'idle' }]");
                return new Brain(definition, 1) { Squad = new Squad(definition) };
            });
            CollectAndCompact();
            Expect.Equal(1, brain.Think(Seconds(0), new Senses(brain.Definition)).Started.Count);
            Expect.Equal(0, brain.Squad!.Settle(Seconds(0)));
        }

        public static void ACollectionInAnAnswerTakesNothingThatTheThinkUses()
        {
            using var world = new World();
            List<Brain> brains = Dropped(() => world.FillBatch().ToList());
            Thought thought = world.Batch.Think(Seconds(0), brains, question =>
            {
                brains.Clear();
                CollectAndCompact();
                // These would take the place of an array that had moved.
                GC.KeepAlive(Enumerable.Range(0, 10_000).Select(_ => new[] { float.NaN, float.NaN }).ToArray());
                return question.Target == 8;
            });
            Expect.Equal("patrol, attack 8, flee", world.Definition.Show(thought.Started));
            Expect.Equal(0.5f, thought.Started.Single(decision => decision.Row == 1).Score);
        }

        public static void AnotherDefinitionsIdCannotMakeABatchReadPastAnArray()
        {
            using var world = new World();
            using var other = Definition.Parse("format = 2\ninputs.health.type = 'id'\nbehavior = [{ name = 'idle' }]");
            using var batch = new Batch(other);
            batch.Set(world.Health, new float[1]);
            Expect.Fails(Status.BadArgument, () => batch.Think(Seconds(0), new[] { new Brain(other, 1) }), "floats");
        }

        public static void ArraysAreReleasedAfterAThinkThatThrows()
        {
            using var world = new World();
            WeakReference column = Dropped(() =>
            {
                var health = new float[1];
                world.Batch.Set(world.Health, health);
                Brain[] brains = { world.Brain, new Brain(world.Definition, 2) };
                Expect.Fails(Status.ShortArray, () => world.Batch.Think(Seconds(0), brains));
                return new WeakReference(health);
            });
            world.Batch.Clear();
            CollectAndCompact();
            Expect.False(column.IsAlive);
        }

        public static void ThinksSurviveAnotherThreadsCollections()
        {
            using var world = new World();
            int collections = 0;
            var collector = new Thread(() =>
            {
                while (Interlocked.Increment(ref collections) < 30)
                {
                    CollectAndCompact();
                    Thread.Sleep(1);
                }
            });
            collector.Start();
            while (collector.IsAlive)
            {
                Thought thought = world.Batch.Think(Seconds(0), world.FillBatch(), question => question.Target == 8);
                Expect.Equal("patrol, attack 8, flee", world.Definition.Show(thought.Started));
                Expect.Equal(1,
                    new Brain(world.Definition, 1).Think(Seconds(0), world.Sense(), _ => true).Started.Count);
            }
        }

        /// <summary>Leaves no reference behind on the caller's stack.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        private static T Dropped<T>(Func<T> make) => make();

        private static ulong HandleOf(NativeObject owner) => (ulong)typeof(NativeObject)
            .GetProperty("Handle", BindingFlags.NonPublic | BindingFlags.Instance)!.GetValue(owner)!;

        /// <summary>The call fails for a live batch too, but with another status.</summary>
        private static bool IsAlive(ulong batch) =>
            reckon_refusal_text(batch, 99, new byte[1], 1, out _) != Status.BadHandle;

        [DllImport("reckon")]
        private static extern Status reckon_refusal_text(ulong batch, uint position, byte[] text, uint capacity,
            out uint length);
    }
}
