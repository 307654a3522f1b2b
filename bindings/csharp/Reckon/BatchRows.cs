using System;
using System.Collections.Generic;

namespace Reckon
{
    /// <summary>A batch's arrays, and their addresses while it thinks.</summary>
    internal sealed unsafe class BatchRows
    {
        /// <summary>Valid from <see cref="Hold"/> until <see cref="Release"/>.</summary>
        internal Native.Rows Pinned;

        private readonly Named<(Slice<float> Numbers, IdColumn Ids)> columns = new();
        private readonly Named<(Slice<int> Offsets, Slice<ulong> Ids)> groups = new();
        private Slice<int> claimOffsets;
        private Slice<Claim> claims;

        private readonly Pins pins = new Pins();
        private readonly Reused<ulong> handles = new Reused<ulong>();
        private readonly Reused<Native.Column> nativeColumns = new Reused<Native.Column>();
        private readonly Reused<Native.Targets> nativeGroups = new Reused<Native.Targets>();
        private object? heldBrains;

        internal void Clear()
        {
            columns.Clear();
            groups.Clear();
            SetClaims(default, default);
        }

        internal void SetColumn(ulong input, Slice<float> numbers, IdColumn ids) => columns.Set(input, (numbers, ids));

        internal void SetTargets(ulong group, Slice<int> offsets, Slice<ulong> ids) =>
            groups.Set(group, (offsets, ids));

        internal void SetClaims(Slice<int> offsets, Slice<Claim> claims) =>
            (claimOffsets, this.claims) = (offsets, claims);

        internal ulong* HoldBrains(IReadOnlyList<Brain?> brains)
        {
            heldBrains = brains;
            int count = brains.Count;
            ulong[] handles = this.handles.Renew(count);
            var array = brains as Brain?[];
            for (int row = 0; row < count; ++row)
            {
                Brain? brain = array != null ? array[row] : brains[row];
                handles[row] = brain == null ? 0 : !brain.IsDisposed ? brain.Handle : throw Disposed(row);
            }
            return pins.Pin(this.handles.Slice);
        }

        internal void Hold(IReadOnlyList<Brain?> brains)
        {
            Pinned.Size = sizeof(Native.Rows);
            Pinned.Brains = HoldBrains(brains);
            Pinned.BrainCount = handles.Count;
            Pinned.Columns = PinColumns();
            Pinned.ColumnCount = nativeColumns.Count;
            Pinned.Groups = PinGroups();
            Pinned.GroupCount = nativeGroups.Count;
            Pinned.ClaimOffsets = pins.Pin(claimOffsets);
            Pinned.ClaimOffsetCount = claimOffsets.Count;
            Pinned.Claims = pins.Pin(claims);
            Pinned.ClaimCount = claims.Count;
        }

        internal void Release()
        {
            Pinned = default;
            pins.Release();
            GC.KeepAlive(heldBrains);
            heldBrains = null;
        }

        private static ObjectDisposedException Disposed(int row) =>
            new ObjectDisposedException(nameof(Brain), $"The brain in row {row} is disposed.");

        private Native.Column* PinColumns()
        {
            Native.Column[] native = nativeColumns.Renew(columns.Count);
            for (int index = 0; index < columns.Count; ++index)
            {
                (Slice<float> numbers, IdColumn ids) = columns.Values[index];
                bool isIds = !ids.IsNull;
                native[index] = new Native.Column
                {
                    Input = columns.Names[index],
                    Count = isIds ? ids.Ids.Count : numbers.Count,
                    HoldsIds = isIds ? 1 : 0,
                    Cells = (IntPtr)(isIds ? (void*)pins.Pin(ids.Ids) : pins.Pin(numbers)),
                    HasId = (IntPtr)pins.Pin(ids.HasId),
                };
            }
            return pins.Pin(nativeColumns.Slice);
        }

        private Native.Targets* PinGroups()
        {
            Native.Targets[] native = nativeGroups.Renew(groups.Count);
            for (int index = 0; index < groups.Count; ++index)
            {
                (Slice<int> offsets, Slice<ulong> ids) = groups.Values[index];
                native[index] = new Native.Targets
                {
                    Group = groups.Names[index],
                    OffsetCount = offsets.Count,
                    IdCount = ids.Count,
                    Offsets = (IntPtr)pins.Pin(offsets),
                    Ids = (IntPtr)pins.Pin(ids),
                };
            }
            return pins.Pin(nativeGroups.Slice);
        }

        /// <summary>A value for each of a few names.</summary>
        private sealed class Named<T>
        {
            internal readonly List<ulong> Names = new List<ulong>();
            internal readonly List<T> Values = new List<T>();

            internal int Count => Names.Count;

            internal void Set(ulong name, T value)
            {
                int index = Names.IndexOf(name);
                if (index >= 0)
                {
                    Values[index] = value;
                }
                else
                {
                    Names.Add(name);
                    Values.Add(value);
                }
            }

            internal void Clear()
            {
                Names.Clear();
                Values.Clear();
            }
        }
    }
}
