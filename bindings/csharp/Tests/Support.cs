using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;

namespace Reckon.Tests
{
    /// <summary>A definition with a lazy input, and what most tests need with it.</summary>
    internal sealed class World : IDisposable
    {
        internal const string Text = @"format = 2
[inputs]
health = { range = [0, 100] }
[targets.enemies]
distance = { range = [0, 40] }
visible = { lazy = true }
[[behavior]]
name = 'attack'
targets = 'enemies'
cooldown = '10s'
considerations = [{ input = 'target.distance', curve = 'linear', invert = true }, { if = 'target.visible' }]
[[behavior]]
name = 'flee'
weight = 2
considerations = [{ input = 'health', below = 30 }]
[[behavior]]
name = 'patrol'
weight = 0.1
";

        internal World()
        {
            Definition = Definition.Parse(Text);
            Health = Definition.Input("health");
            Enemies = Definition.Group("enemies");
            Distance = Definition.Input(Enemies, "distance");
            Visible = Definition.Input(Enemies, "visible");
            Brain = new Brain(Definition, bot: 1);
            Senses = new Senses(Definition);
            Batch = new Batch(Definition);
        }

        internal Definition Definition { get; }
        internal InputId Health { get; }
        internal GroupId Enemies { get; }
        internal TargetInputId Distance { get; }
        internal TargetInputId Visible { get; }
        internal Brain Brain { get; }
        internal Senses Senses { get; }
        internal Batch Batch { get; }

        /// <summary>The enemies are 7, at a distance of 10, and 8, at 20.</summary>
        internal Senses Sense(int health = 100)
        {
            Senses.Clear();
            Senses.Set(Health, health);
            Senses.AddTarget(Enemies, 7).Set(Distance, 10);
            Senses.AddTarget(Enemies, 8).Set(Distance, 20f);
            return Senses;
        }

        /// <summary>Three bots: one with no enemy, one with those of Sense, and one that is hurt.</summary>
        internal Brain[] FillBatch()
        {
            Batch.Clear();
            Batch.Set(Health, new float[] { 100, 100, 10 });
            Batch.SetTargets(Enemies, new[] { 0, 0, 2, 2 }, new ulong[] { 7, 8 });
            Batch.Set(Distance, new float[] { 10, 20 });
            return new[] { new Brain(Definition, 11), new Brain(Definition, 12), new Brain(Definition, 13) };
        }

        public void Dispose()
        {
            Batch.Dispose();
            Senses.Dispose();
            Brain.Dispose();
            Definition.Dispose();
        }
    }

    internal sealed class Scratch : IDisposable
    {
        private readonly DirectoryInfo folder = Directory.CreateTempSubdirectory("reckon");

        internal string this[string name] => Path.Combine(folder.FullName, name);

        public void Dispose() => folder.Delete(recursive: true);
    }

    internal static class Support
    {
        internal static TimeSpan Seconds(double seconds) => TimeSpan.FromSeconds(seconds);

        internal static string Data(string name) => Path.Combine(AppContext.BaseDirectory, name);

        /// <summary>Such as "patrol, attack 7", by row.</summary>
        internal static string Show(this Definition definition, IEnumerable<Decision> decisions) =>
            string.Join(", ", decisions.OrderBy(decision => decision.Row)
                .Select(decision => $"{definition.Name(decision.Behavior)} {decision.Target}".TrimEnd()));

        internal static string Edited(this string text, string from, string to)
        {
            Expect.Contains(from, text);
            return text.Replace(from, to, StringComparison.Ordinal);
        }

        internal static void CollectAndCompact()
        {
            GC.Collect(GC.MaxGeneration, GCCollectionMode.Forced, blocking: true, compacting: true);
            GC.WaitForPendingFinalizers();
        }

        /// <summary>Runs a program that must succeed, and returns its output. It repeats `meanwhile`.</summary>
        internal static string Run(string program, string[] arguments, Action? meanwhile = null)
        {
            using Process process = Process.Start(
                new ProcessStartInfo(program, arguments) { RedirectStandardOutput = true })!;
            var output = process.StandardOutput.ReadToEndAsync();
            while (!process.WaitForExit(meanwhile == null ? -1 : 5))
            {
                meanwhile?.Invoke();
            }
            Expect.Equal((0, output.Result), (process.ExitCode, output.Result));
            return output.Result;
        }
    }
}
