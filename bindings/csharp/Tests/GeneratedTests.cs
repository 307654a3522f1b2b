using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Soldier;
using static Reckon.Tests.Support;

namespace Reckon.Tests
{
    /// <summary>The code that `reckon bindings` generates while this project builds.</summary>
    internal static class GeneratedTests
    {
        public static void TheFirstBotHasNamedArguments()
        {
            using var definition = Definition.Load(Data("guard.toml"));
            using var brain = new Brain(definition, 1);
            using var senses = new Senses(definition);
            TimeSpan now = Seconds(0);

            var ai = new Guard.Bindings(definition);
            ai.Fill(senses, health: 100);
            ai.AddEnemies(senses, id: 7, distance: 12.5);
            Thought thought = ai.Think(brain, now, senses);
            Expect.Equal("attack 7", definition.Show(thought.Started));
        }

        public static void AnswersAndActionsAreTyped()
        {
            using var game = new Game();
            game.Brain.Kind = game.Ai.Kinds.Sniper;
            game.Ai.Fill(game.Senses, health: 10, ordered: ulong.MaxValue, reaction: Seconds(1),
                stance: StanceValue.Crouch);
            game.Ai.AddEnemies(game.Senses, ulong.MaxValue, distance: 100, marked: true);
            game.Ai.AddPickups(game.Senses, 4, kind: PickupsKindValue.Armor);
            game.Ai.AddPickups(game.Senses, 5, kind: PickupsKindValue.Laser);
            Expect.Equal($"fire {ulong.MaxValue} laser 3 0.5 1500 True, goto 5", game.Think());

            game.Brain.SetEnabled(game.Ai.Sets.Ranged, false);
            game.Ai.Fill(game.Senses, health: 10);
            game.Ai.AddEnemies(game.Senses, 7, distance: 100);
            Expect.Equal("fire 7 gun 1 2 200 , idle", game.Think());
        }

        public static void PointsAreTargets()
        {
            using var game = new Game();
            game.Ai.Fill(game.Senses, health: 1, courage: 1);
            var here = new MapPosition(10, 20);
            foreach (MapPosition point in game.Senses.PointsAround(game.Ai.Groups.Cover, game.Brain, here))
            {
                game.Ai.AddCover(game.Senses, point, exposure: point.X == 11 ? 0 : 5);
            }
            Expect.Equal("goto (11, 21)", game.Think());
            game.Brain.Finish(game.Brain.GetRunning()[0], Outcome.Done, Seconds(0));
            Expect.Equal("duck (11, 21)", game.Think());
            Expect.Equal(1, game.Brain.GetRunning()[0].Step);

            Items<MapPosition> points = game.Senses.PointsAround(game.Ai.Groups.Cover, game.Brain,
                new[] { new MapPosition(100, 0), new MapPosition(200, 0) });
            Expect.True(points.Contains(new MapPosition(11, 21)) && points.Contains(new MapPosition(201, 0)));
        }

        public static void ABatchHasTypedColumnsAndAllocatesNothing()
        {
            using var game = new Game();
            using var batch = new Batch(game.Definition);
            Brain[] brains = { game.Brain, new Brain(game.Definition, 2) };
            Array.ForEach(brains, brain => brain.Kind = game.Ai.Kinds.Sniper);
            float[] health = { 10, 1 }, distance = { 5, 5 }, kind = new float[1], exposure = new float[100];
            int[] oneEach = { 0, 1, 2 }, onlyFirst = { 0, 1, 1 };
            ulong[] sevens = { 7, 7 }, five = { 5 };
            bool[] isOrdered = { true, false };
            MapPosition[] centers = { new MapPosition(0, 0), new MapPosition(10, 20) };
            void Think()
            {
                game.Ai.Fill(batch, health: health, ordered: new IdColumn(sevens, isOrdered));
                game.Ai.SetEnemies(batch, oneEach, sevens, distance: distance);
                kind[0] = game.Ai.Cell(PickupsKindValue.Laser);
                game.Ai.SetPickups(batch, onlyFirst, five, kind: kind);
                Points points = batch.SetPoints(game.Ai.Groups.Cover, brains, centers);
                for (int index = points.Offsets[1]; index < points.Offsets[2]; ++index)
                {
                    exposure[index] = points.Positions[index].X == 11 ? 0 : 5;
                }
                game.Ai.SetCover(batch, exposure: exposure);
                foreach (Decision decision in game.Ai.Think(batch, Seconds(0), brains, game).Active)
                {
                    game.Ai.Dispatch(decision, game);
                }
            }
            Expect.NoAllocation(Think);
            Expect.Equal("fire 7 laser 3 0.5 1500 True, goto 5, goto (11, 21)",
                game.Describe(batch.Thought.Active.OrderBy(decision => decision.Row)));
            Expect.Throws<ArgumentException>(() => batch.Set(game.Ai.Inputs.Ordered, health), "ulong");
            Expect.Throws<ArgumentException>(() => batch.SetPoints(game.Ai.Groups.Cover, brains, new MapPosition[3]));
        }

        public static void AReloadMayReorderValuesButNotBreakTheCode()
        {
            using var game = new Game();
            string text = File.ReadAllText(Data("soldier.toml"));
            Expect.Fails(Status.BadData,
                () => game.Definition.ReloadText(text + "[[behavior]]\nname = 'dance'"), "dance");
            Expect.Equal(2f, game.Ai.Cell(PickupsKindValue.Laser));

            game.Definition.ReloadText(
                text.Edited("\"health\", \"armor\", \"laser\"", "\"laser\", \"armor\", \"health\""));
            game.Ai.Fill(game.Senses, health: 10, courage: 1);
            game.Ai.AddPickups(game.Senses, 4, kind: PickupsKindValue.Health);
            game.Ai.AddPickups(game.Senses, 5, kind: PickupsKindValue.Laser);
            Expect.Equal("goto 5", game.Think());
            Expect.Throws<ArgumentOutOfRangeException>(() => game.Ai.Cell(default(PickupsKindValue)), "kind");

            using var world = new World();
            Expect.Fails(Status.BadData, () => _ = new Bindings(world.Definition), "attack");
        }

        public static void AnyNameBecomesAnIdentifier()
        {
            using var definition = Definition.Load(Data("awkward.toml"));
            var ai = new Awkward.Bindings(definition);
            Expect.Equal("größe здоровье 🔥 2nd a\0b", string.Join(' ',
                new[] { ai.Inputs.Größe, ai.Inputs.здоровье, ai.Inputs.U1f525, ai.Inputs.N2nd, ai.Inputs.AB }
                    .Select(definition.Name)));
            Expect.Equal("hit_points", definition.Name(ai.Inputs.HitPoints));
            Expect.Equal(6, Enum.GetValues<Awkward.ModeValue>().Select(ai.Cell).Distinct().Count());
        }

        public static void NamesOfCSharpAndOfTheGeneratedCodeStayTheUsers()
        {
            using var definition = Definition.Load(Data("clashes.toml"));
            using var brain = new Brain(definition, 1);
            using var senses = new Senses(definition);
            var ai = new Clashes.Bindings(definition);
            var game = new ClashingGame();
            ai.Fill(senses, senses_: 1, event_: 2, values0: Clashes.Values0Value.Value);
            ai.Dispatch(ai.Think(brain, Seconds(0), senses, game).Started[0], game);
            ai.AddIds(senses, id: 7, point_: 3);
            ai.Dispatch(ai.Think(brain, Seconds(1), senses, game).Started[0], game);
            Expect.Equal("unnamed; 7 1 \"\\{0}\u2028🔥 True", game.Log);
        }

        private sealed class ClashingGame : Clashes.IAnswers, Clashes.IActions
        {
            internal string Log { get; private set; } = "";

            public Number IAnswers_(Question question) => true;
            public void Handle(Clashes.UnnamedAction action) => Log += "unnamed; ";
            public void Handle(Clashes.UseAction use) =>
                Log += $"{use.Target} {use.UseAction_} {use.Position_} {use.GetHashCode_}";
        }

        private sealed class Game : IAnswers, IActions, IDisposable
        {
            private List<string>? log;

            internal Game()
            {
                Ai = new Bindings(Definition);
                Brain = new Brain(Definition, 1);
                Senses = new Senses(Definition);
            }

            internal Definition Definition { get; } = Definition.Load(Data("soldier.toml"));
            internal Bindings Ai { get; }
            internal Brain Brain { get; }
            internal Senses Senses { get; }

            public AlarmValue Alarm(Question question) => AlarmValue.Red;
            public TimeSpan CoverWalk(Question question) => TimeSpan.FromSeconds(question.Position.Y == 21 ? 1 : 9);
            public ulong? EnemiesHunts(Question question) => question.Target == 7 ? 1 : null;
            public Number EnemiesVisible(Question question) => true;

            public void Handle(FireAction fire) => log?.Add(
                $"fire {fire.Target} {fire.Weapon} {fire.Burst} {fire.Spread} " +
                $"{fire.Pause.TotalMilliseconds} {fire.Loud}");
            public void Handle(GotoAction go) => log?.Add($"goto {go.Target}{go.Position}");
            public void Handle(TakeAction take) => log?.Add($"take {take.Target}");
            public void Handle(DuckAction duck) => log?.Add($"duck {duck.Position}");
            public void Handle(IdleAction idle) => log?.Add("idle");

            public void Dispose() => Definition.Dispose();

            internal string Think() => Describe(Ai.Think(Brain, Seconds(0), Senses, this).Active);

            internal string Describe(IEnumerable<Decision> decisions)
            {
                log = new List<string>();
                foreach (Decision decision in decisions)
                {
                    Ai.Dispatch(decision, this);
                }
                return string.Join(", ", log);
            }
        }
    }
}
