using System;
using System.Runtime.InteropServices;

namespace Reckon
{
    /// <summary>
    /// Owns an object of the native library. Once it is disposed, any use throws
    /// <see cref="ObjectDisposedException"/>. The garbage collector frees one that you did not dispose.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private ulong handle;

        private protected NativeObject(ulong handle)
        {
            this.handle = handle;
            Owner = new Owner(handle);
        }

        internal Owner Owner { get; }

        /// <summary>Pass the status of the call that takes this to <see cref="Check"/>.</summary>
        internal ulong Handle => handle != 0 ? handle : throw Disposed();

        internal bool IsDisposed => handle == 0;

        public void Dispose()
        {
            handle = 0;
            Owner.Dispose();
            GC.SuppressFinalize(this);
        }

        /// <summary>
        /// Throws unless the call succeeded. As it runs after the call, it also keeps this object and
        /// <paramref name="argument"/> from being collected during the call.
        /// </summary>
        internal void Check(Status status, NativeObject? argument = null)
        {
            if (status != Status.Ok)
            {
                throw Error(status);
            }
            GC.KeepAlive(this);
            GC.KeepAlive(argument);
        }

        internal Exception Error(Status status) => IsDisposed ? Disposed() : new ReckonException(status, Message());

        private protected unsafe string Message()
        {
            string message = Text.Read((text, capacity, length) =>
                *length = Native.reckon_message(Owner.Handle, text, capacity));
            GC.KeepAlive(this);
            return message;
        }

        private protected unsafe string ReadText(TextFunction function) => Text.Read((text, capacity, length) =>
        {
            Status status = function(text, capacity, length);
            Check(status == Status.ShortArray ? Status.Ok : status);
        });

        /// <summary>Calls the function with a longer array until all fits.</summary>
        private protected unsafe T[] ReadArray<T>(ArrayFunction<T> function) where T : unmanaged
        {
            var items = new T[Native.MaxActive];
            while (true)
            {
                uint count = 0;
                Status status;
                fixed (T* first = items)
                {
                    status = function(first, (uint)items.Length, &count);
                }
                bool fits = status != Status.ShortArray || count <= items.Length;
                Array.Resize(ref items, (int)count);
                if (fits)
                {
                    Check(status);
                    return items;
                }
            }
        }

        internal static T NotNull<T>(T? argument, string name) where T : class =>
            argument ?? throw new ArgumentNullException(name);

        private ObjectDisposedException Disposed() => new ObjectDisposedException(GetType().Name);

        private protected unsafe delegate Status TextFunction(byte* text, uint capacity, uint* length);

        private protected unsafe delegate Status ArrayFunction<T>(T* items, uint capacity, uint* count)
            where T : unmanaged;
    }

    /// <summary>It keeps the handle apart from SafeHandle's own, which has only 32 bits in a 32-bit process.</summary>
    internal sealed class Owner : SafeHandle
    {
        internal Owner(ulong handle) : base(IntPtr.Zero, ownsHandle: true) => Handle = handle;

        public override bool IsInvalid => Handle == 0;

        internal ulong Handle { get; }

        protected override bool ReleaseHandle() => Native.reckon_destroy(Handle) == Status.Ok;
    }
}
