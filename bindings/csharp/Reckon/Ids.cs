using System;

// Names in a definition, looked up once. They stay valid across reloads.

namespace Reckon
{
    /// <summary>One of the bot's own inputs.</summary>
    public readonly struct InputId : IEquatable<InputId>
    {
        internal readonly ulong Name;

        internal InputId(ulong name, InputType type)
        {
            Name = name;
            Type = type;
        }

        public InputType Type { get; }

        public static bool operator ==(InputId left, InputId right) => left.Equals(right);
        public static bool operator !=(InputId left, InputId right) => !left.Equals(right);
        public bool Equals(InputId other) => Name == other.Name;
        public override bool Equals(object? obj) => obj is InputId other && Equals(other);
        public override int GetHashCode() => Name.GetHashCode();
    }

    /// <summary>An input of the targets in one group.</summary>
    public readonly struct TargetInputId : IEquatable<TargetInputId>
    {
        internal readonly ulong Name;

        internal TargetInputId(ulong name, InputType type)
        {
            Name = name;
            Type = type;
        }

        public InputType Type { get; }

        public static bool operator ==(TargetInputId left, TargetInputId right) => left.Equals(right);
        public static bool operator !=(TargetInputId left, TargetInputId right) => !left.Equals(right);
        public bool Equals(TargetInputId other) => Name == other.Name;
        public override bool Equals(object? obj) => obj is TargetInputId other && Equals(other);
        public override int GetHashCode() => Name.GetHashCode();
    }

    /// <summary>A group of targets.</summary>
    public readonly struct GroupId : IEquatable<GroupId>
    {
        internal readonly ulong Name;

        internal GroupId(ulong name) => Name = name;

        public static bool operator ==(GroupId left, GroupId right) => left.Equals(right);
        public static bool operator !=(GroupId left, GroupId right) => !left.Equals(right);
        public bool Equals(GroupId other) => Name == other.Name;
        public override bool Equals(object? obj) => obj is GroupId other && Equals(other);
        public override int GetHashCode() => Name.GetHashCode();
    }

    /// <summary>A behavior.</summary>
    public readonly struct BehaviorId : IEquatable<BehaviorId>
    {
        internal readonly ulong Name;

        internal BehaviorId(ulong name) => Name = name;

        public static bool operator ==(BehaviorId left, BehaviorId right) => left.Equals(right);
        public static bool operator !=(BehaviorId left, BehaviorId right) => !left.Equals(right);
        public bool Equals(BehaviorId other) => Name == other.Name;
        public override bool Equals(object? obj) => obj is BehaviorId other && Equals(other);
        public override int GetHashCode() => Name.GetHashCode();
    }

    /// <summary>The action that the game carries out for a behavior or one of its steps.</summary>
    public readonly struct TypeId : IEquatable<TypeId>
    {
        internal readonly ulong Name;

        internal TypeId(ulong name) => Name = name;

        public static bool operator ==(TypeId left, TypeId right) => left.Equals(right);
        public static bool operator !=(TypeId left, TypeId right) => !left.Equals(right);
        public bool Equals(TypeId other) => Name == other.Name;
        public override bool Equals(object? obj) => obj is TypeId other && Equals(other);
        public override int GetHashCode() => Name.GetHashCode();
    }

    /// <summary>A priority.</summary>
    public readonly struct PriorityId : IEquatable<PriorityId>
    {
        internal readonly ulong Name;

        internal PriorityId(ulong name) => Name = name;

        public static bool operator ==(PriorityId left, PriorityId right) => left.Equals(right);
        public static bool operator !=(PriorityId left, PriorityId right) => !left.Equals(right);
        public bool Equals(PriorityId other) => Name == other.Name;
        public override bool Equals(object? obj) => obj is PriorityId other && Equals(other);
        public override int GetHashCode() => Name.GetHashCode();
    }

    /// <summary>Behaviors that are turned on or off together.</summary>
    public readonly struct SetId : IEquatable<SetId>
    {
        internal readonly ulong Name;

        internal SetId(ulong name) => Name = name;

        public static bool operator ==(SetId left, SetId right) => left.Equals(right);
        public static bool operator !=(SetId left, SetId right) => !left.Equals(right);
        public bool Equals(SetId other) => Name == other.Name;
        public override bool Equals(object? obj) => obj is SetId other && Equals(other);
        public override int GetHashCode() => Name.GetHashCode();
    }

    /// <summary>A kind of bot.</summary>
    public readonly struct KindId : IEquatable<KindId>
    {
        internal readonly ulong Name;

        internal KindId(ulong name) => Name = name;

        public static bool operator ==(KindId left, KindId right) => left.Equals(right);
        public static bool operator !=(KindId left, KindId right) => !left.Equals(right);
        public bool Equals(KindId other) => Name == other.Name;
        public override bool Equals(object? obj) => obj is KindId other && Equals(other);
        public override int GetHashCode() => Name.GetHashCode();
    }

    /// <summary>A value that behaviors hand to the game.</summary>
    public readonly struct ParamId : IEquatable<ParamId>
    {
        internal readonly ulong Name;

        internal ParamId(ulong name) => Name = name;

        public static bool operator ==(ParamId left, ParamId right) => left.Equals(right);
        public static bool operator !=(ParamId left, ParamId right) => !left.Equals(right);
        public bool Equals(ParamId other) => Name == other.Name;
        public override bool Equals(object? obj) => obj is ParamId other && Equals(other);
        public override int GetHashCode() => Name.GetHashCode();
    }
}
