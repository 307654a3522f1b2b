using System;

namespace Reckon
{
    /// <summary>A behavior's param, in each form that fits it. All are null if the behavior lacks it.</summary>
    public readonly struct Param
    {
        private readonly Native.Param value;
        private readonly string text;

        internal Param(Native.Param value, string text)
        {
            this.value = value;
            this.text = text;
        }

        public bool? Flag => Has(Native.Forms.Flag) ? value.Integer != 0 : null;
        public long? Integer => Has(Native.Forms.Integer) ? value.Integer : null;
        public double? Number => Has(Native.Forms.Number) ? value.Number : null;
        public TimeSpan? Duration => Has(Native.Forms.Duration) ? Milliseconds.ToTimeSpan(value.Duration) : null;
        public string? Text => Has(Native.Forms.Text) ? text : null;

        private bool Has(Native.Forms form) => (value.Forms & form) != 0;
    }
}
