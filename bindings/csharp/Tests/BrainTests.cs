using System;
using System.Collections.Generic;
using System.Linq;
using static Reckon.Tests.Support;

namespace Reckon.Tests
{
    internal static class BrainTests
    {
        public static void LazyInputsAreAskedInTurn()
        {
            using var world = new World();
            var asked = new List<string>();
            Thought thought = world.Brain.Think(Seconds(0), world.Sense(), question =>
            {
                asked.Add($"{world.Definition.Name(question)} {question.Target} {question.TargetRow}");
                return question.Is(world.Visible) && question.Target == 8;
            });
            Expect.Equal("visible 7 0, visible 8 1", string.Join(", ", asked));
            Expect.Equal("attack 8", world.Definition.Show(thought.Started));
            Expect.Equal(0.5f, thought.Started[0].Score);
            Expect.Equal(world.Definition.Type("attack"), thought.Active[0].Type);
        }

        public static void ARefusedThinkThrowsAndNamesTheInput()
        {
            using var world = new World();
            Expect.Fails(Status.Refused, () => world.Brain.Think(Seconds(0), world.Senses), "health");
            Expect.Fails(Status.Refused, () => world.Brain.Think(Seconds(0), world.Sense()), "visible");
            Expect.Equal(0, world.Brain.GetRunning().Length);
        }

        public static void AnAnswersExceptionPassesThrough()
        {
            using var world = new World();
            Expect.Throws<TimeoutException>(() =>
                world.Brain.Think(Seconds(0), world.Sense(), _ => throw new TimeoutException()));
            Expect.Equal(0, world.Brain.GetRunning().Length);
            Expect.Equal("attack 7",
                world.Definition.Show(world.Brain.Think(Seconds(0), world.Sense(), _ => true).Started));
        }

        public static void AnExceptionInAnAnswerThatIsNotNeededLosesNoEvent()
        {
            using var world = new World();
            world.Brain.Watch();
            Expect.Throws<TimeoutException>(() =>
                world.Brain.Think(Seconds(0), world.Sense(10), _ => throw new TimeoutException()));
            Expect.Equal(0, world.Brain.GetRunning().Length);
            Expect.Equal("flee",
                world.Definition.Show(world.Brain.Think(Seconds(0), world.Sense(10), _ => true).Started));
        }

        public static void AnAnswerMayNotUseTheSensesThatAsked()
        {
            using var world = new World();
            Expect.Throws<InvalidOperationException>(() => world.Brain.Think(Seconds(0), world.Sense(),
                _ => world.Brain.Think(Seconds(0), world.Senses).Started.Count), "An answer");
            Expect.Throws<InvalidOperationException>(() => world.Brain.Think(Seconds(0), world.Sense(),
                _ => world.Sense() != null), "An answer");
        }

        public static void AnOldThoughtOrTargetThrows()
        {
            using var world = new World();
            Thought first = world.Brain.Think(Seconds(0), world.Sense(10));
            Decision[] kept = first.Started.ToArray();
            world.Brain.Think(Seconds(1), world.Sense(), _ => true);
            Expect.Throws<InvalidOperationException>(() => _ = first.Started.Count, "ToArray");
            Expect.Equal("flee", world.Definition.Show(kept));
            Expect.Equal(0, default(Thought).Started.ToArray().Length);

            SensedTarget target = world.Senses.AddTarget(world.Enemies, 9);
            world.Senses.AddTarget(world.Enemies, 10);
            Expect.Throws<InvalidOperationException>(() => target.Set(world.Distance, 1));
        }

        public static void EachTypeOfValueArrivesExactly()
        {
            using var definition = Definition.Parse(@"format = 2
                inputs.friend = { type = 'id' }
                inputs.wait = { type = 'duration' }
                inputs.stance = { values = ['stand', 'crouch'] }
                inputs.level = {}
                targets.others.hunts = { type = 'id', lazy = true }
                [[behavior]]
                name = 'help'
                targets = 'others'
                considerations = [
                  { if = 'target.id == friend and target.hunts == friend and stance == ""crouch"" and level == 3' },
                  { input = 'wait', above = '1s' },
                ]");
            using var senses = new Senses(definition);
            const ulong Large = ulong.MaxValue - 1;
            int Starts(Value friend, Value hunts)
            {
                senses.Clear();
                senses.Set(definition.Input("friend"), friend);
                senses.Set(definition.Input("wait"), Seconds(1.5));
                senses.Set(definition.Input("stance"), "crouch");
                senses.Set(definition.Input("level"), (byte)3);
                senses.AddTarget(definition.Group("others"), Large);
                return new Brain(definition, 1).Think(Seconds(0), senses, _ => hunts).Started.Count;
            }
            Expect.Equal(1, Starts(Large, Large));
            Expect.Equal(0, Starts(Large - 1, Large));
            Expect.Equal(0, Starts(Large, Large - 1));
            Expect.Equal(0, Starts(Large, Value.None));
            Expect.Equal(0, Starts((ulong?)null, Large));

            Expect.Throws<ArgumentException>(() => Starts(7.0, Large), "\"friend\" takes an integer");
            Expect.Throws<ArgumentException>(() => Starts(Large, true), "\"hunts\" takes an integer");
            Expect.Throws<ArgumentException>(() => senses.Set(definition.Input("level"), Seconds(1)), "1000 ms");
            Expect.Fails(Status.BadName, () => senses.Set(definition.Input("stance"), "prone"), "prone");
        }

        public static void AnAnswerThatEqualsReadsIsNeverRounded()
        {
            using var definition = Definition.Parse(@"format = 2
                inputs.item = { lazy = true }
                behavior = [{ name = 'use', considerations = [{ input = 'item', equals = 16777216 }] }]");
            using var brain = new Brain(definition, 1);
            using var senses = new Senses(definition);
            Expect.True(definition.Describe(definition.Input("item")).IsExact);
            Expect.Throws<ArgumentException>(() => brain.Think(Seconds(0), senses, _ => 16777217), "16777217");
            Expect.Equal(1, brain.Think(Seconds(0), senses, _ => 16777216).Started.Count);
        }

        public static void AFinishedActionIsListedAndCoolsDownOverARestart()
        {
            using var world = new World();
            Decision attack = world.Brain.Think(Seconds(0), world.Sense(), _ => true).Started[0];
            Expect.True(world.Brain.Finish(attack, Outcome.Done, Seconds(1)));
            Expect.Equal(StopReason.Done, world.Brain.Think(Seconds(1), world.Sense(), _ => false).Stopped[0].Reason);
            Expect.False(world.Brain.Finish(attack, Outcome.Failed, Seconds(1)));

            byte[] saved = world.Brain.SaveState(Seconds(1));
            string After(TimeSpan away)
            {
                using var brain = new Brain(world.Definition, bot: 99);
                Expect.Equal(null, brain.LoadState(saved, Seconds(500), away));
                Expect.Equal(1UL, brain.Bot);
                Thought thought = brain.Think(Seconds(500), world.Sense(), question => question.Target == 7);
                return world.Definition.Show(thought.Active);
            }
            Expect.Equal("patrol", After(Seconds(9)));
            Expect.Equal("attack 7", After(Seconds(11)));

            Expect.Fails(Status.BadData, () => world.Brain.LoadState(saved[..^3], Seconds(0)));
            using var other = Definition.Parse(World.Text.Edited("'attack'", "'charge'"));
            Expect.Contains("attack", new Brain(other, 1).LoadState(saved, Seconds(0)));
        }

        public static void StoppingListsWhatRan()
        {
            using var world = new World();
            Func<TimeSpan, Stop[]>[] ways = { world.Brain.StopAll, world.Brain.Reset, world.Brain.Despawn };
            foreach (var stop in ways)
            {
                world.Brain.Think(Seconds(0), world.Sense(10));
                Expect.Equal("flee", world.Definition.Show(world.Brain.GetRunning()));
                Stop stopped = stop(Seconds(0)).Single();
                Expect.Equal(("flee", StopReason.Interrupted),
                    (world.Definition.Name(stopped.Decision.Behavior), stopped.Reason));
            }
            Expect.Throws<ObjectDisposedException>(() => world.Brain.GetRunning());
        }

        public static void AKindGivesSetsAndTraits()
        {
            using var definition = Definition.Load(Data("soldier.toml"));
            using var brain = new Brain(definition, 1);
            SetId ranged = definition.Set("ranged");
            Expect.Equal((null, null, false),
                (brain.Kind, brain.Trait(definition.Input("courage")), brain.IsEnabled(ranged)));
            brain.Kind = definition.Kind("sniper");
            Expect.Equal((definition.Kind("sniper"), 1, true),
                (brain.Kind, brain.Trait(definition.Input("courage")), brain.IsEnabled(ranged)));
            brain.SetEnabled(ranged, false);
            brain.Kind = null;
            Expect.Equal((null, false), (brain.Kind, brain.IsEnabled(ranged)));
        }

        public static void PerBotChangesTakeEffect()
        {
            using var definition = Definition.Parse(@"format = 2
                max_active = 2
                priorities = { hands = { rank = 2 }, feet = { rank = 1 } }
                behavior = [
                  { name = 'wave', priority = 'hands' },
                  { name = 'clap', priority = 'hands', weight = 0.5 },
                  { name = 'walk', priority = 'feet', weight = 0.1 },
                ]");
            using var senses = new Senses(definition);
            (PriorityId hands, PriorityId feet) = (definition.Priority("hands"), definition.Priority("feet"));
            string With(Action<Brain> change)
            {
                using var brain = new Brain(definition, 1);
                brain.SetMaxActive(1);
                brain.ClearChanges();
                change(brain);
                return definition.Show(brain.Think(Seconds(0), senses).Active);
            }
            Expect.Equal("wave, walk", With(_ => { }));
            Expect.Equal("clap, walk", With(brain => brain.SetWeightScale(definition.Behavior("clap"), 3)));
            Expect.Equal("wave, clap", With(brain => brain.SetPriority(definition.Behavior("clap"), feet)));
            Expect.Equal("wave", With(brain => brain.SetExclusion(hands, feet, true)));
            Expect.Equal("wave", With(brain => brain.SetExclusive(hands, true)));
            Expect.Equal("wave", With(brain => brain.SetMaxActive(1)));
        }

        public static void NextReadyIsTheEndOfADelay()
        {
            using var definition = Definition.Parse("format = 2\nbehavior = [{ name = 'react', delay = '2s' }]");
            using var brain = new Brain(definition, 1);
            Expect.Equal(null, brain.NextReady);
            brain.Think(Seconds(5), new Senses(definition));
            Expect.Equal(Seconds(7), brain.NextReady);
        }

        public static void AWarmThinkAllocatesNothing()
        {
            using var world = new World();
            string name = "";
            Expect.NoAllocation(() =>
            {
                foreach (Decision decision in world.Brain.Think(Seconds(0), world.Sense(), _ => true).Active)
                {
                    name = world.Definition.Name(decision.Behavior);
                }
            });
            Expect.Equal("attack", name);
        }
    }
}
