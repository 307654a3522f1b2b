using System;
using System.Threading;

namespace Reckon
{
    /// <summary>
    /// The orders and claims that some bots share: set their <see cref="Brain.Squad"/>. Members may think on many
    /// threads at once. Call the squad's own methods between ticks.
    /// </summary>
    public sealed unsafe class Squad : NativeObject
    {
        private readonly Reused<Lease> leases = new Reused<Lease>();

        public Squad(Definition definition) : base(Create(NotNull(definition, nameof(definition)))) =>
            Definition = definition;

        public Definition Definition { get; }

        /// <summary>
        /// Sets an input of every member, for a duration that counts from the next settle. With
        /// <see cref="Timeout.InfiniteTimeSpan"/> or <see cref="TimeSpan.MaxValue"/>, it lasts until it is cancelled.
        /// </summary>
        public void Order(InputId input, Value value, TimeSpan duration) =>
            Order(input.Name, input.Type, 0, value, duration);

        /// <summary>The same for one target, in each member that senses it.</summary>
        public void Order(TargetInputId input, ulong target, Value value, TimeSpan duration) =>
            Order(input.Name, input.Type, target, value, duration);

        public void Cancel(InputId input) => Check(Native.reckon_squad_cancel(Handle, input.Name, 0, false));

        /// <summary>Ends the order on one target, or without one, all of the input's orders.</summary>
        public void Cancel(TargetInputId input, ulong? target = null) =>
            Check(Native.reckon_squad_cancel(Handle, input.Name, target.GetValueOrDefault(), target.HasValue));

        /// <summary>Grants claims and ends expired orders. Call it once a tick, after the thinks.</summary>
        /// <returns>How many leases are new.</returns>
        public int Settle(TimeSpan now)
        {
            Check(Native.reckon_squad_settle(Handle, Milliseconds.Of(now), out int newLeases));
            return newLeases;
        }

        /// <summary>The list lasts until the next call.</summary>
        public Items<Lease> GetLeases()
        {
            uint count = 0;
            Status status;
            do
            {
                fixed (Lease* first = leases.Renew((int)count))
                {
                    status = Native.reckon_squad_leases(Handle, first, (uint)leases.Array.Length, &count);
                }
            }
            while (status == Status.ShortArray && count > leases.Array.Length);
            Check(status);
            leases.Count = (int)count;
            return leases.Items;
        }

        private static ulong Create(Definition definition)
        {
            definition.Check(Native.reckon_squad_create(definition.Handle, out ulong squad));
            return squad;
        }

        private void Order(ulong input, InputType type, ulong target, Value value, TimeSpan duration)
        {
            long lasts = duration == Timeout.InfiniteTimeSpan ? long.MaxValue : Milliseconds.Of(duration);
            if (type == InputType.Id)
            {
                ulong? id = value.ToId(Definition, input);
                Check(Native.reckon_squad_order_id(Handle, input, target, id.GetValueOrDefault(), id.HasValue, lasts));
            }
            else
            {
                Check(Native.reckon_squad_order(Handle, input, target, value.ToNumber(Definition, input, type), lasts));
            }
        }
    }
}
