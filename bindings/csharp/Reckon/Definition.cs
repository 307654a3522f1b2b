using System;
using System.Text;

namespace Reckon
{
    /// <summary>
    /// What bots can sense and do. Any number of threads may use it at once. Dispose it after its brains' last think.
    /// </summary>
    public sealed unsafe partial class Definition : NativeObject
    {
        private Definition() : base(Create()) { }

        /// <summary>The native library's release, such as 1.2.0.</summary>
        public static string LibraryVersion => Native.StaticText(Native.reckon_version());

        /// <summary>How many loads, pushes and reverts it has taken.</summary>
        public int Revision
        {
            get
            {
                Check(Native.reckon_revision(Handle, out int revision));
                return revision;
            }
        }

        /// <exception cref="ReckonException">The file cannot be read, or has mistakes.</exception>
        public static Definition Load(string file) => Make(definition => definition.Reload(file));

        /// <summary>The text cannot have an <c>include</c>. The file's name is only for messages.</summary>
        public static Definition Parse(string text, string file = "definition") =>
            Make(definition => definition.ReloadText(text, file));

        /// <summary>
        /// Puts an edited file into effect. Call it between ticks. Ids stay valid, and each brain follows in its next
        /// think. If it throws, nothing has changed.
        /// </summary>
        public void Reload(string file)
        {
            Check(Native.reckon_load_file(Handle, Text.Required(file, nameof(file))));
            FollowEdits();
        }

        /// <summary>The same from text.</summary>
        public void ReloadText(string text, string file = "definition")
        {
            byte[] bytes = Encoding.UTF8.GetBytes(NotNull(text, nameof(text)));
            Check(Native.reckon_load_text(Handle, bytes, (uint)bytes.Length, Text.Required(file, nameof(file))));
            FollowEdits();
        }

        private static ulong Create()
        {
            Native.Check(Native.reckon_definition_create(Native.AbiVersion, out ulong definition));
            return definition;
        }

        private static Definition Make(Action<Definition> load)
        {
            var definition = new Definition();
            try
            {
                load(definition);
                return definition;
            }
            catch
            {
                definition.Dispose();
                throw;
            }
        }
    }
}
