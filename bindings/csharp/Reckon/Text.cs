using System;
using System.Text;

namespace Reckon
{
    /// <summary>Strings on their way to and from the native library.</summary>
    internal static unsafe class Text
    {
        /// <summary>Sets the whole length, even if it does not fit.</summary>
        internal delegate void Writer(byte* text, uint capacity, uint* length);

        internal static string Read(Writer write)
        {
            uint length = 255;
            while (true)
            {
                var bytes = new byte[length + 1];
                fixed (byte* text = bytes)
                {
                    write(text, (uint)bytes.Length, &length);
                }
                if (length < bytes.Length)
                {
                    return Encoding.UTF8.GetString(bytes, 0, (int)length);
                }
            }
        }

        internal static bool HasZero(string text) => text.IndexOf('\0') >= 0;

        /// <summary>C would take a U+0000 for the end of the text.</summary>
        internal static string? Optional(string? text, string name) =>
            text != null && HasZero(text) ? throw new ArgumentException("The text holds a U+0000.", name) : text;

        internal static string Required(string text, string name) =>
            Optional(text, name) ?? throw new ArgumentNullException(name);
    }
}
