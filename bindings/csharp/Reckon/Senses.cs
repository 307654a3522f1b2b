using System;
using System.Collections.Generic;

namespace Reckon
{
    /// <summary>The inputs of one bot's think. Keep one for each thread, and clear it for each bot.</summary>
    public sealed unsafe class Senses : NativeObject
    {
        private readonly Thinker thinker;
        private readonly Dictionary<GroupId, PointFinder> finders = new Dictionary<GroupId, PointFinder>();
        private ulong brain;
        private long latestTarget = 1;

        public Senses(Definition definition) : base(Create(NotNull(definition, nameof(definition))))
        {
            Definition = definition;
            thinker = new Thinker(this, definition, (long now, ref Native.Events events) =>
                Native.reckon_think(Owner.Handle, brain, now, ref events));
        }

        public Definition Definition { get; }

        /// <summary>Forgets the inputs, the targets and the claims.</summary>
        public void Clear()
        {
            Check(Native.reckon_clear(thinker.IdleHandle));
            ++latestTarget;
        }

        /// <summary>A lazy input that is set is not asked.</summary>
        public void Set(InputId input, Value value) => Set(input.Name, input.Type, value);

        /// <summary>Set the target's inputs before you add another.</summary>
        public SensedTarget AddTarget(GroupId group, ulong id)
        {
            Check(Native.reckon_senses_add_target(thinker.IdleHandle, group.Name, id));
            return new SensedTarget(this, ++latestTarget);
        }

        public SensedTarget AddTarget(GroupId group, MapPosition position) => AddTarget(group, position.Id);

        /// <summary>
        /// The targets to add to a group that has positions: the points around the center, and those that the brain
        /// is acting on. The list lasts until the next call for this group.
        /// </summary>
        public Items<MapPosition> PointsAround(GroupId group, Brain brain, MapPosition center) =>
            FindPoints(group, brain, &center, 1);

        /// <summary>The same around several centers. No point is listed twice.</summary>
        public Items<MapPosition> PointsAround(GroupId group, Brain brain, Slice<MapPosition> centers)
        {
            fixed (MapPosition* array = centers.Required(nameof(centers)).Array)
            {
                return FindPoints(group, brain, array + centers.Start, centers.Count);
            }
        }

        /// <summary>For a game that grants claims itself, without a squad.</summary>
        public void AddClaim(Claim claim) => Check(Native.reckon_senses_add_claim(thinker.IdleHandle, &claim));

        internal void Set(long target, TargetInputId input, Value value)
        {
            if (target != latestTarget)
            {
                throw new InvalidOperationException("Set a target's inputs before you add another or clear.");
            }
            Set(input.Name, input.Type, value);
        }

        internal Thought Think<TState>(Brain brain, TimeSpan now, TState state, Func<TState, Question, Value>? answer)
        {
            _ = thinker.IdleHandle;
            this.brain = brain.Handle;
            Thought thought = thinker.Think(now, state, answer);
            GC.KeepAlive(brain);
            return thought;
        }

        private static ulong Create(Definition definition)
        {
            definition.Check(Native.reckon_senses_create(definition.Handle, out ulong senses));
            return senses;
        }

        private void Set(ulong input, InputType type, Value value)
        {
            if (type == InputType.Id)
            {
                ulong? id = value.ToId(Definition, input);
                Check(Native.reckon_senses_set_id(thinker.IdleHandle, input, id.GetValueOrDefault(), id.HasValue));
            }
            else
            {
                Check(Native.reckon_senses_set(thinker.IdleHandle, input, value.ToNumber(Definition, input, type)));
            }
        }

        private Items<MapPosition> FindPoints(GroupId group, Brain brain, MapPosition* centers, int count)
        {
            _ = thinker.IdleHandle;
            ulong handle = NotNull(brain, nameof(brain)).Handle;
            Points points = PointFinder.For(group, finders).Find(this, group, &handle, 1, centers, count);
            GC.KeepAlive(brain);
            return points.Positions;
        }
    }

    /// <summary>The target that was last added to some senses.</summary>
    public readonly struct SensedTarget
    {
        private readonly Senses? senses;
        private readonly long number;

        internal SensedTarget(Senses senses, long number)
        {
            this.senses = senses;
            this.number = number;
        }

        /// <summary>Returns the target, to set another input.</summary>
        public SensedTarget Set(TargetInputId input, Value value)
        {
            (senses ?? throw new InvalidOperationException("This target was never added.")).Set(number, input, value);
            return this;
        }
    }
}
