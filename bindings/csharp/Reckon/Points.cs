using System.Collections.Generic;

namespace Reckon
{
    /// <summary>The points of one group for the bots of a batch.</summary>
    public readonly struct Points
    {
        internal Points(Items<int> offsets, Items<MapPosition> positions)
        {
            Offsets = offsets;
            Positions = positions;
        }

        /// <summary>The points of row i are from <c>Offsets[i]</c> up to <c>Offsets[i + 1]</c>.</summary>
        public Items<int> Offsets { get; }

        /// <summary>In the order of the group's columns.</summary>
        public Items<MapPosition> Positions { get; }
    }

    /// <summary>Asks the native library for one group's points, into memory that it reuses.</summary>
    internal sealed unsafe class PointFinder
    {
        internal readonly Reused<int> Offsets = new Reused<int>();
        internal readonly Reused<ulong> Ids = new Reused<ulong>();
        private readonly Reused<MapPosition> positions = new Reused<MapPosition>();

        internal static PointFinder For(GroupId group, Dictionary<GroupId, PointFinder> finders)
        {
            if (!finders.TryGetValue(group, out PointFinder? finder))
            {
                finders.Add(group, finder = new PointFinder());
            }
            return finder;
        }

        internal Points Find(NativeObject owner, GroupId group, ulong* brains, int brainCount, MapPosition* centers,
            int centersEach)
        {
            uint count = 0;
            Status status;
            do
            {
                fixed (int* offsets = Offsets.Renew(brainCount + 1))
                fixed (ulong* ids = Ids.Renew((int)count))
                {
                    status = Native.reckon_points(owner.Handle, group.Name, brains, (uint)brainCount, centers,
                        (uint)centersEach, offsets, ids, (uint)Ids.Array.Length, &count);
                }
            }
            while (status == Status.ShortArray && count > Ids.Array.Length);
            owner.Check(status);

            fixed (ulong* ids = Ids.Renew((int)count))
            fixed (MapPosition* first = positions.Renew((int)count))
            {
                Native.Check(Native.reckon_positions_of(ids, count, first));
            }
            return new Points(Offsets.Items, positions.Items);
        }
    }
}
