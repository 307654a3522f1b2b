using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;

namespace Reckon.Tests
{
    /// <summary>The arena's thinks, in the format that tests/replay/replay.hpp describes.</summary>
    internal sealed class Replay : IDisposable
    {
        private readonly List<string[]> bots = new List<string[]>();

        internal Replay(string file)
        {
            string[] lines = File.ReadAllLines(file);
            Definition = Definition.Parse(string.Join('\n',
                lines.Where(line => line.StartsWith("toml ", StringComparison.Ordinal)).Select(line => line[5..])));
            foreach (string[] words in lines.Select(line => line.Split(' ')))
            {
                if (words[0] == "bot")
                {
                    bots.Add(words);
                }
                else if (words[0] == "tick")
                {
                    Ticks.Add(new Tick { Now = TimeOf(words[1]) });
                }
                else if (words[0] != "toml")
                {
                    Read(words, Ticks[^1]);
                }
            }
        }

        internal Definition Definition { get; }

        internal List<Tick> Ticks { get; } = new List<Tick>();

        public void Dispose() => Definition.Dispose();

        /// <summary>By id, from 1.</summary>
        internal Brain[] MakeBrains() => bots.Select(words =>
        {
            var brain = new Brain(Definition, Whole(words[1]), Whole(words[2]));
            foreach (string set in words[3..])
            {
                brain.SetEnabled(Definition.Set(set), true);
            }
            return brain;
        }).ToArray();

        /// <summary>The lines that the file would have for these events.</summary>
        internal string Lines(Thought thought)
        {
            string Line(string keyword, Decision decision, object last) =>
                $"{keyword} {decision.Row} {Definition.Name(decision.Behavior)} " +
                $"{decision.Target?.ToString(CultureInfo.InvariantCulture) ?? "-"} {decision.Run} {last}\n";
            IEnumerable<string> Scored(string keyword, Items<Decision> decisions) => decisions.OrderBy(each => each.Row)
                .Select(each => Line(keyword, each, BitConverter.SingleToUInt32Bits(each.Score)));

            return string.Concat(thought.Stopped.OrderBy(stop => stop.Row)
                .Select(stop => Line("stopped", stop.Decision, WordFor(stop.Reason)))
                .Concat(Scored("started", thought.Started))
                .Concat(Scored("active", thought.Active)));
        }

        private static string WordFor(StopReason reason) => reason switch
        {
            StopReason.TimedOut => "timed_out",
            StopReason.TargetLost => "target_lost",
            _ => reason.ToString().ToLowerInvariant(),
        };

        private static ulong Whole(string word) => ulong.Parse(word, CultureInfo.InvariantCulture);

        private static int Index(string word) => (int)Whole(word);

        private static TimeSpan TimeOf(string word) => TimeSpan.FromMilliseconds((long)Whole(word));

        private static float[] Floats(string[] words) =>
            Array.ConvertAll(words, word => BitConverter.UInt32BitsToSingle((uint)Whole(word)));

        private void Read(string[] words, Tick tick)
        {
            switch (words[0])
            {
                case "rows":
                    tick.Bots = Array.ConvertAll(words[1..], Index);
                    tick.ClaimOffsets = new int[words.Length];
                    break;
                case "finish":
                    tick.Reports.Add((Index(words[1]), Whole(words[4]), Enum.Parse<Outcome>(words[5], true),
                        TimeOf(words[6])));
                    break;
                case "input":
                    tick.Inputs.Add((Definition.Input(words[1]), Floats(words[2..])));
                    break;
                case "offsets":
                    tick.Groups.Add((Definition.Group(words[1]), Array.ConvertAll(words[2..], Index), null));
                    break;
                case "ids":
                    tick.Groups[^1] = (tick.Groups[^1].Id, tick.Groups[^1].Offsets,
                        Array.ConvertAll(words[2..], Whole));
                    break;
                case "column" or "answers":
                    (words[0] == "column" ? tick.Columns : tick.Answers)
                        .Add((Definition.Input(Definition.Group(words[1]), words[2]), Floats(words[3..])));
                    break;
                case "claim":
                    tick.Claims = tick.Claims.Append(new Claim(Definition.Behavior(words[2]),
                        words[3] == "-" ? null : Whole(words[3]), Enum.Parse<ClaimStatus>(words[4], true))).ToArray();
                    tick.ClaimOffsets.AsSpan(Index(words[1]) + 1).Fill(tick.Claims.Length);
                    break;
                default:
                    tick.Events.AppendJoin(' ', words).Append('\n');
                    break;
            }
        }
    }

    internal sealed class Tick
    {
        internal readonly List<(int Row, ulong Run, Outcome Outcome, TimeSpan Time)> Reports = new();
        internal readonly List<(InputId Id, float[] Cells)> Inputs = new();
        internal readonly List<(GroupId Id, int[] Offsets, ulong[]? Targets)> Groups = new();
        internal readonly List<(TargetInputId Id, float[] Cells)> Columns = new();
        internal readonly List<(TargetInputId Id, float[] Cells)> Answers = new();
        internal readonly StringBuilder Events = new();
        internal TimeSpan Now;
        internal int[] Bots = Array.Empty<int>();
        internal int[] ClaimOffsets = Array.Empty<int>();
        internal Claim[] Claims = Array.Empty<Claim>();

        /// <summary>Reports the actions that have ended, and returns the brains that think.</summary>
        internal Brain[] Prepare(Brain[] all)
        {
            Brain[] rows = Array.ConvertAll(Bots, bot => all[bot - 1]);
            foreach (var report in Reports)
            {
                rows[report.Row].Finish(report.Run, report.Outcome, report.Time);
            }
            return rows;
        }

        internal Thought Think(Batch batch, Brain[] rows)
        {
            batch.Clear();
            foreach (var input in Inputs)
            {
                batch.Set(input.Id, input.Cells);
            }
            foreach (var group in Groups)
            {
                batch.SetTargets(group.Id, group.Offsets, group.Targets);
            }
            foreach (var column in Columns)
            {
                batch.Set(column.Id, column.Cells);
            }
            batch.SetClaims(ClaimOffsets, Claims);
            return batch.Think(Now, rows, this, static (tick, question) => tick.Answer(question));
        }

        private float Answer(Question question)
        {
            foreach (var column in Answers)
            {
                if (question.Is(column.Id))
                {
                    return column.Cells[question.TargetRow];
                }
            }
            throw new InvalidDataException("The file has no answer to a question.");
        }
    }
}
