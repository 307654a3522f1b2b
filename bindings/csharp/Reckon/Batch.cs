using System;
using System.Collections.Generic;

namespace Reckon
{
    /// <summary>
    /// Thinks for many bots in one call, with exactly the results of single thinks. Keep one for each thread.
    /// It reads your arrays in place, and pins them only while it thinks. A column stays until it is replaced or
    /// the batch is cleared.
    /// </summary>
    public sealed unsafe class Batch : NativeObject
    {
        private readonly Thinker thinker;
        private readonly BatchRows rows = new BatchRows();
        private readonly Dictionary<GroupId, PointFinder> finders = new Dictionary<GroupId, PointFinder>();

        public Batch(Definition definition) : base(Create(NotNull(definition, nameof(definition))))
        {
            Definition = definition;
            thinker = new Thinker(this, definition, (long now, ref Native.Events events) =>
                Native.reckon_think_many(Owner.Handle, ref rows.Pinned, now, ref events), DescribeRefusal);
        }

        /// <summary>A cell with no value: the input has its default or trait, or is asked if it is lazy.</summary>
        public static float Unset
        {
            get
            {
                uint bits = Native.UnsetBits;
                return *(float*)&bits;
            }
        }

        public Definition Definition { get; }

        /// <summary>
        /// The events of the latest think. If an answer threw, they are those of the bots that did think, and the
        /// others are refused.
        /// </summary>
        public Thought Thought => thinker.Thought;

        private BatchRows Rows
        {
            get
            {
                _ = thinker.IdleHandle;
                return rows;
            }
        }

        /// <summary>Forgets the arrays.</summary>
        public void Clear() => Rows.Clear();

        /// <summary>
        /// A cell for each brain: numbers, flags as 1 or 0, durations as milliseconds, or named values as their
        /// positions.
        /// </summary>
        public void Set(InputId input, Slice<float> cells) => Set(input.Name, input.Type, cells);

        /// <summary>A cell for each target of the group.</summary>
        public void Set(TargetInputId input, Slice<float> cells) => Set(input.Name, input.Type, cells);

        public void Set(InputId input, IdColumn cells) => Set(input.Name, input.Type, cells);

        public void Set(TargetInputId input, IdColumn cells) => Set(input.Name, input.Type, cells);

        /// <summary>
        /// The targets of all bots, one bot's after another's. Those of row i are from <c>offsets[i]</c> up to
        /// <c>offsets[i + 1]</c>, here and in the group's columns.
        /// </summary>
        public void SetTargets(GroupId group, Slice<int> offsets, Slice<ulong> ids) =>
            Rows.SetTargets(group.Name, offsets.Required(nameof(offsets)), ids.Required(nameof(ids)));

        /// <summary>
        /// Sets the targets of a group that has positions: for each brain, the points around its centers, and those
        /// that it is acting on. Each row has the same number of centers. The result lasts until the next call for
        /// this group.
        /// </summary>
        public Points SetPoints(GroupId group, IReadOnlyList<Brain?> brains, Slice<MapPosition> centers)
        {
            int count = NotNull(brains, nameof(brains)).Count;
            int centersEach = count == 0 ? 0 : centers.Count / count;
            if (centersEach * count != centers.Required(nameof(centers)).Count)
            {
                throw new ArgumentException($"{centers.Count} centers do not divide among {count} rows.",
                    nameof(centers));
            }
            PointFinder finder = PointFinder.For(group, finders);
            BatchRows rows = Rows;
            try
            {
                fixed (MapPosition* array = centers.Array)
                {
                    ulong* handles = rows.HoldBrains(brains);
                    Points points = finder.Find(this, group, handles, count, array + centers.Start, centersEach);
                    rows.SetTargets(group.Name, finder.Offsets.Slice, finder.Ids.Slice);
                    return points;
                }
            }
            finally
            {
                rows.Release();
            }
        }

        /// <summary>For a game that grants claims itself, without a squad. The offsets are as for targets.</summary>
        public void SetClaims(Slice<int> offsets, Slice<Claim> claims) =>
            Rows.SetClaims(offsets.Required(nameof(offsets)), claims.Required(nameof(claims)));

        /// <summary>
        /// Thinks for each brain, which reads its own row of the columns. A null one is skipped. A bot whose think is
        /// refused is listed in <see cref="Thought.Refusals"/>.
        /// </summary>
        /// <exception cref="ReckonException">The batch has a mistake, such as a short column.</exception>
        public Thought Think(TimeSpan now, IReadOnlyList<Brain?> brains, Func<Question, Value>? answer = null) =>
            Think(now, brains, answer, answer == null ? null : static (answer, question) => answer!(question));

        /// <summary>The same, with a state for the function, so that it needs no closure.</summary>
        public Thought Think<TState>(TimeSpan now, IReadOnlyList<Brain?> brains, TState state,
            Func<TState, Question, Value>? answer)
        {
            thinker.Forget();
            try
            {
                rows.Hold(NotNull(brains, nameof(brains)));
                return thinker.Think(now, state, answer);
            }
            finally
            {
                rows.Release();
            }
        }

        /// <summary>
        /// The same, with a function that gets many questions at once, to cast their rays together, for example.
        /// A bot whose question it leaves unanswered is refused.
        /// </summary>
        public Thought ThinkInRounds(TimeSpan now, IReadOnlyList<Brain?> brains, Action<Questions> answer)
        {
            thinker.Forget();
            try
            {
                rows.Hold(NotNull(brains, nameof(brains)));
                return thinker.ThinkInRounds(now, NotNull(answer, nameof(answer)),
                    static (answer, questions) => answer(questions));
            }
            finally
            {
                rows.Release();
            }
        }

        private static ulong Create(Definition definition)
        {
            definition.Check(Native.reckon_batch_create(definition.Handle, out ulong batch));
            return batch;
        }

        // These two checks throw where the mistake is made, and not in the think.

        private void Set(ulong input, InputType type, Slice<float> cells) => Rows.SetColumn(input,
            type != InputType.Id ? cells.Required(nameof(cells)) : throw WrongColumn(input, "ulong"), default);

        private void Set(ulong input, InputType type, IdColumn cells)
        {
            _ = cells.Ids.Required(nameof(cells));
            Rows.SetColumn(input, default, type == InputType.Id ? cells : throw WrongColumn(input, "float"));
        }

        private ArgumentException WrongColumn(ulong input, string cell) =>
            new ArgumentException($"The input \"{Definition.NameOf(input)}\" takes a column of {cell}.");

        private string DescribeRefusal(int position) => ReadText((text, capacity, length) =>
            Native.reckon_refusal_text(Owner.Handle, (uint)position, text, capacity, length));
    }
}
