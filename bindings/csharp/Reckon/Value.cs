using System;
using System.Globalization;

namespace Reckon
{
    public enum InputType
    {
        /// <summary>A number or a flag.</summary>
        Number = 0,
        Duration = 1,
        NamedValue = 2,
        Id = 3,
    }

    /// <summary>
    /// The value of an input. It converts from a number or a flag, a <see cref="TimeSpan"/> for a duration, a string
    /// for a named value, and an integer for an id.
    /// </summary>
    public readonly struct Value
    {
        private readonly Form form;
        private readonly long bits;
        private readonly string? name;

        private Value(Form form, long bits, string? name = null)
        {
            this.form = form;
            this.bits = bits;
            this.name = name;
        }

        private enum Form { None, Number, Signed, Unsigned, Duration, Name }

        /// <summary>No id.</summary>
        public static Value None => default;

        public static implicit operator Value(bool flag) => flag ? 1.0 : 0.0;
        public static implicit operator Value(double number) =>
            new Value(Form.Number, BitConverter.DoubleToInt64Bits(number));
        public static implicit operator Value(Number number) => number.Value;
        public static implicit operator Value(ushort number) => new Value(Form.Signed, number);
        public static implicit operator Value(int number) => new Value(Form.Signed, number);
        public static implicit operator Value(uint number) => new Value(Form.Signed, number);
        public static implicit operator Value(long number) => new Value(Form.Signed, number);
        public static implicit operator Value(ulong number) => new Value(Form.Unsigned, (long)number);
        public static implicit operator Value(ulong? id) => id.HasValue ? id.Value : None;
        public static implicit operator Value(TimeSpan duration) => new Value(Form.Duration, Milliseconds.Of(duration));
        public static implicit operator Value(string name) =>
            new Value(Form.Name, 0, NativeObject.NotNull(name, nameof(name)));

        public override string ToString() => form switch
        {
            Form.None => "none",
            Form.Number => BitConverter.Int64BitsToDouble(bits).ToString("0.0#######", CultureInfo.InvariantCulture),
            Form.Signed => bits.ToString(CultureInfo.InvariantCulture),
            Form.Unsigned => ((ulong)bits).ToString(CultureInfo.InvariantCulture),
            Form.Duration => bits.ToString(CultureInfo.InvariantCulture) + " ms",
            _ => $"\"{name}\"",
        };

        /// <summary>For any input but an id. A plain number is milliseconds, or a named value's position.</summary>
        internal double ToNumber(Definition definition, ulong input, InputType type) => form switch
        {
            Form.Number => BitConverter.Int64BitsToDouble(bits),
            Form.Signed => bits,
            Form.Unsigned => (ulong)bits,
            Form.Duration when type == InputType.Duration => bits,
            Form.Name when type == InputType.NamedValue => definition.PositionOf(input, name!),
            _ => throw WrongType(definition, input, type),
        };

        /// <summary>For an answer. The native library gets only the float, so it cannot see the rounding.</summary>
        internal float ToFloat(Definition definition, ulong input, InputType type)
        {
            double number = ToNumber(definition, input, type);
            bool isRounded = (float)number != number && number == Math.Floor(number);
            return isRounded && definition.ReadInput(input).IsExact != 0
                ? throw new ArgumentException($"An `equals` reads the input \"{definition.NameOf(input)}\", and a " +
                    $"float cannot hold {this}. Give the input the type \"id\".")
                : (float)number;
        }

        internal ulong? ToId(Definition definition, ulong input) => form switch
        {
            Form.None => null,
            Form.Signed or Form.Unsigned => (ulong)bits,
            _ => throw WrongType(definition, input, InputType.Id),
        };

        private ArgumentException WrongType(Definition definition, ulong input, InputType type)
        {
            string takes = type switch
            {
                InputType.Number => "a number or a flag",
                InputType.Duration => "a TimeSpan",
                InputType.NamedValue => "the name of one of its values",
                _ => "an integer or Value.None",
            };
            return new ArgumentException($"The input \"{definition.NameOf(input)}\" takes {takes}, but got {this}.");
        }
    }

    /// <summary>A number or a flag, where generated code takes nothing else.</summary>
    public readonly struct Number
    {
        internal readonly double Value;

        private Number(double value) => Value = value;

        public static implicit operator Number(bool flag) => new Number(flag ? 1 : 0);
        public static implicit operator Number(double number) => new Number(number);
    }
}
