using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Reckon
{
    /// <summary>Keeps arrays from moving until they are released.</summary>
    internal sealed unsafe class Pins
    {
        private readonly List<GCHandle> handles = new List<GCHandle>();

        internal T* Pin<T>(Slice<T> slice) where T : unmanaged
        {
            if (slice.Count == 0)
            {
                return null;
            }
            GCHandle handle = GCHandle.Alloc(slice.Array, GCHandleType.Pinned);
            handles.Add(handle);
            return (T*)handle.AddrOfPinnedObject() + slice.Start;
        }

        internal void Release()
        {
            foreach (GCHandle handle in handles)
            {
                handle.Free();
            }
            handles.Clear();
        }
    }
}
