using System;
using System.Collections;
using System.Collections.Generic;

namespace Reckon
{
    /// <summary>
    /// A list in memory that its owner reuses. Once a later call has replaced it, reading it throws
    /// <see cref="InvalidOperationException"/>. To keep it, call <see cref="ToArray"/>.
    /// </summary>
    public readonly struct Items<T> : IReadOnlyList<T>
    {
        private readonly Reused<T>? list;
        private readonly long version;

        internal Items(Reused<T>? list, long version)
        {
            this.list = list;
            this.version = version;
        }

        public int Count => list == null ? 0 : list.Version == version ? list.Count : throw Replaced();

        public T this[int index] =>
            (uint)index < (uint)Count ? list!.Array[index] : throw new ArgumentOutOfRangeException(nameof(index));

        public T[] ToArray()
        {
            var copy = new T[Count];
            Array.Copy(list?.Array ?? copy, copy, copy.Length);
            return copy;
        }

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private static InvalidOperationException Replaced() =>
            new InvalidOperationException("A later call has replaced this list. To keep one, call ToArray.");

        public struct Enumerator : IEnumerator<T>
        {
            private readonly Items<T> items;
            private int index;

            internal Enumerator(Items<T> items)
            {
                this.items = items;
                index = -1;
            }

            public readonly T Current => items[index];
            readonly object? IEnumerator.Current => Current;

            public bool MoveNext() => ++index < items.Count;
            public void Reset() => index = -1;
            public readonly void Dispose() { }
        }
    }

    /// <summary>An array that only grows, and a count of the times that it was filled.</summary>
    internal sealed class Reused<T>
    {
        internal T[] Array = System.Array.Empty<T>();
        internal int Count;
        internal long Version;

        internal Items<T> Items => new Items<T>(this, Version);

        internal Slice<T> Slice => new Slice<T>(Array, 0, Count);

        /// <summary>Begins a new content, which the caller writes into the array.</summary>
        internal T[] Renew(int count)
        {
            if (count > Array.Length)
            {
                Array = new T[Math.Max(count, 2 * Array.Length)];
            }
            Count = count;
            ++Version;
            return Array;
        }
    }
}
