using System;

namespace Reckon
{
    /// <summary>A point on the map.</summary>
    public readonly struct MapPosition : IEquatable<MapPosition>
    {
        public MapPosition(float x, float y)
        {
            X = x;
            Y = y;
        }

        public float X { get; }
        public float Y { get; }

        /// <summary>Its id as a target of a group that has positions.</summary>
        public ulong Id => Native.reckon_position_id(X, Y);

        public static unsafe MapPosition FromId(ulong id)
        {
            MapPosition position;
            Native.Check(Native.reckon_positions_of(&id, 1, &position));
            return position;
        }

        public static bool operator ==(MapPosition left, MapPosition right) => left.Equals(right);
        public static bool operator !=(MapPosition left, MapPosition right) => !left.Equals(right);
        public bool Equals(MapPosition other) => X.Equals(other.X) && Y.Equals(other.Y);
        public override bool Equals(object? obj) => obj is MapPosition other && Equals(other);
        public override int GetHashCode() => (X, Y).GetHashCode();
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }
}
