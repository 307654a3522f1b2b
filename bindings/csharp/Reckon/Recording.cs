using System;

namespace Reckon
{
    /// <summary>A recording that is being written. It also ends when its definition is disposed.</summary>
    public sealed class Recording : IDisposable
    {
        private Definition? definition;

        internal Recording(Definition definition) => this.definition = definition;

        /// <summary>Recorded bots ask all their lazy inputs. With false, they ask only what they need.</summary>
        public void Watch(bool watching = true)
        {
            Definition recorded = definition ?? throw new ObjectDisposedException(nameof(Recording));
            recorded.Check(Native.reckon_record_watch(recorded.Handle, watching));
        }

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
