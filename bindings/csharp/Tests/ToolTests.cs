using System;
using System.IO;
using System.Linq;
using static Reckon.Tests.Support;

namespace Reckon.Tests
{
    /// <summary>What the reckon command sees of a C# game.</summary>
    internal static class ToolTests
    {
        public static void AWatchedBrainExplainsItself()
        {
            using var world = new World();
            using var scratch = new Scratch();
            Expect.Fails(Status.BadArgument, () => world.Brain.Explain(), "watch");
            world.Brain.Watch();
            world.Brain.Think(Seconds(0), world.Sense(), _ => true);
            Expect.Contains("attack on 8", world.Brain.Explain());
            world.Brain.SaveSnapshot(scratch["guard.snapshot"]);
            Expect.Contains("Starts attack on 7", Run(Program.Command, new[] { "why", scratch["guard.snapshot"] }));
        }

        public static void ARecordingHasThinksLabelsAndMarks()
        {
            using var world = new World();
            using var scratch = new Scratch();
            Definition definition = world.Definition;
            string file = scratch["match.recording"];
            TimeSpan now = Seconds(1);

            using (definition.Record(file))
            {
                definition.Label(now, id: 1, "Élara", team: "guards");
                definition.Locate(now, id: 1, new MapPosition(3, 4));
                definition.Locate(now, new ulong[] { 7, 8 }, new[] { new MapPosition(13, 4), new MapPosition(23, 4) });
                world.Brain.Think(now, world.Sense(), _ => true);
                definition.Mark(now, "death", bot: 1, "fell off the wall");
                definition.Forget(now, 8);
            }
            Expect.Contains("Starts attack on 7", Run(Program.Command, new[] { "why", file, "--bot", "Élara" }));
            Expect.Contains("fell off the wall", Run(Program.Command, new[] { "find", file, "--mark", "death" }));

            Expect.Throws<ArgumentException>(() => definition.Locate(now, new ulong[2], new MapPosition[1]));
            Expect.Fails(Status.SystemError, () => definition.Record(scratch["missing/match.recording"]), "missing");
        }

        public static void ARecordingThatDoesNotWatchAsksOnlyWhatIsNeeded()
        {
            using var scratch = new Scratch();
            using var world = new World();
            using Recording recording = world.Definition.Record(scratch["match.recording"]);
            int asked = 0;
            world.Brain.Think(Seconds(0), world.Sense(10), _ => ++asked > 0);
            Expect.Equal(2, asked);
            recording.Watch(false);
            world.Brain.Think(Seconds(1), world.Sense(10), _ => ++asked > 0);
            Expect.Equal(2, asked);
        }

        public static void DisposingTheDefinitionFinishesItsRecording()
        {
            using var scratch = new Scratch();
            var world = new World();
            using Recording recording = world.Definition.Record(scratch["match.recording"]);
            world.Brain.Think(Seconds(0), world.Sense(10));
            world.Dispose();
            Expect.Contains("Starts flee", Run(Program.Command, new[] { "why", scratch["match.recording"] }));
        }

        public static void APushOverTheLinkReachesTheBotsAndTheParams()
        {
            using var world = new World();
            using var scratch = new Scratch();
            Definition definition = world.Definition;
            definition.ReloadText(World.Text + "params = { pace = 1 }");
            long? Pace() => definition.Param(definition.Behavior("patrol"), definition.Param("pace")).Integer;
            Expect.Equal(1, Pace());
            const string Token = "a token for this test alone";
            File.WriteAllText(scratch["token"], Token);
            File.WriteAllText(scratch["edit.toml"], World.Text.Edited("0.1", "9") + "params = { pace = 2 }");
            definition.Label(Seconds(0), 1, "Elara");

            Link link = definition.OpenLink(new LinkOptions { AllowEdits = true, Token = Token });
            void Update() => link.Update(Seconds(0));
            string[] attach = { "attach", $"{link.Port}", "--token-file", scratch["token"], "--timeout", "60s" };
            Expect.Contains("Elara", Run(Program.Command, attach, Update));
            Run(Program.Command, attach.Append("--push").Append(scratch["edit.toml"]).ToArray(), Update);
            Expect.Equal("patrol", definition.Show(world.Brain.Think(Seconds(0), world.Sense(10), _ => true).Started));
            Expect.Equal(2, Pace());

            link.Dispose();
            Expect.Throws<ObjectDisposedException>(Update);
        }
    }
}
