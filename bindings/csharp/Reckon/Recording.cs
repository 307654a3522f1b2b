using System;

namespace Reckon
{
    /// <summary>A recording that is being written. It also ends when its definition is disposed.</summary>
    public sealed class Recording : IDisposable
    {
        private Definition? definition;

        internal Recording(Definition definition) => this.definition = definition;

        /// <summary>Finishes the file. As a FileStream does, it throws if the bytes could not be written.</summary>
        public void Dispose()
        {
            Definition? recorded = definition;
            definition = null;
            if (recorded is { IsDisposed: false })
            {
                recorded.Check(Native.reckon_record_stop(recorded.Handle));
            }
        }
    }
}
