using System;

namespace Reckon
{
    /// <summary>An array or a part of one, which is not copied. It converts from both.</summary>
    public readonly struct Slice<T>
    {
        internal readonly T[]? Array;
        internal readonly int Start;

        public Slice(T[] array, int start, int count)
        {
            Array = NativeObject.NotNull(array, nameof(array));
            Start = (uint)start <= (uint)array.Length ? start : throw new ArgumentOutOfRangeException(nameof(start));
            Count = (uint)count <= (uint)(array.Length - start)
                ? count
                : throw new ArgumentOutOfRangeException(nameof(count));
        }

        public int Count { get; }

        /// <summary>Whether it is the default, or came from a null array.</summary>
        public bool IsNull => Array == null;

        public static implicit operator Slice<T>(T[]? array) =>
            array == null ? default : new Slice<T>(array, 0, array.Length);

        public static implicit operator Slice<T>(ArraySegment<T> segment) =>
            segment.Array == null ? default : new Slice<T>(segment.Array, segment.Offset, segment.Count);

        internal Slice<T> Required(string name) => IsNull ? throw new ArgumentNullException(name) : this;
    }

    /// <summary>A column of an input of the type <c>id</c>.</summary>
    public readonly struct IdColumn
    {
        internal readonly Slice<ulong> Ids;
        internal readonly Slice<bool> HasId;

        /// <summary>A cell is none where <paramref name="hasId"/> is false. Without it, every cell is an id.</summary>
        public IdColumn(Slice<ulong> ids, Slice<bool> hasId = default)
        {
            if (!hasId.IsNull && hasId.Count != ids.Count)
            {
                throw new ArgumentException($"There are {ids.Count} ids, but {hasId.Count} flags.", nameof(hasId));
            }
            Ids = ids;
            HasId = hasId;
        }

        /// <inheritdoc cref="Slice{T}.IsNull"/>
        public bool IsNull => Ids.IsNull;

        public static implicit operator IdColumn(ulong[]? ids) => new IdColumn(ids);
        public static implicit operator IdColumn(ArraySegment<ulong> ids) => new IdColumn(ids);
    }
}
