using System;

namespace Reckon
{
    /// <summary>What one bot is doing, and what it remembers. One thread at a time may use it.</summary>
    public sealed unsafe class Brain : NativeObject
    {
        private Squad? squad;

        /// <summary>Random draws depend only on the seed, the bot's id and the brain's own past.</summary>
        public Brain(Definition definition, ulong bot, ulong seed = 0)
            : base(Create(NotNull(definition, nameof(definition)), bot, seed)) => Definition = definition;

        public Definition Definition { get; }

        public ulong Bot => Info.Bot;

        /// <summary>Gives the bot the kind's sets, traits and weights.</summary>
        public KindId? Kind
        {
            get => Info.Kind is var kind and not 0 ? new KindId(kind) : null;
            set => Check(Native.reckon_brain_set_kind(Handle, value is { Name: 0 }
                ? throw new ArgumentException("This kind was never looked up.", nameof(value))
                : value.GetValueOrDefault().Name));
        }

        /// <summary>A member's thinks get the squad's orders and request its claims. Set it between ticks.</summary>
        public Squad? Squad
        {
            get => squad;
            set
            {
                Check(Native.reckon_brain_set_squad(Handle, value?.Handle ?? 0));
                squad = value;
            }
        }

        /// <summary>When its next <c>delay</c> ends, if one is running. Think then.</summary>
        public TimeSpan? NextReady =>
            Info.NextReady is var time and not long.MaxValue ? Milliseconds.ToTimeSpan(time) : null;

        private Native.BrainInfo Info
        {
            get
            {
                var info = new Native.BrainInfo { Size = sizeof(Native.BrainInfo) };
                Check(Native.reckon_brain_get(Handle, &info));
                return info;
            }
        }

        /// <summary>
        /// Decides. The function answers lazy inputs. If it throws, the brain is unchanged and the senses are cleared.
        /// </summary>
        /// <exception cref="ReckonException">The think was refused, as for an input that is not set.</exception>
        public Thought Think(TimeSpan now, Senses senses, Func<Question, Value>? answer = null) =>
            Think(now, senses, answer, answer == null ? null : static (answer, question) => answer!(question));

        /// <summary>The same, with a state for the function, so that it needs no closure.</summary>
        public Thought Think<TState>(TimeSpan now, Senses senses, TState state,
            Func<TState, Question, Value>? answer) => NotNull(senses, nameof(senses)).Think(this, now, state, answer);

        /// <summary>Reports the end of an action. The next think lists its stop.</summary>
        /// <returns>False if that run had already stopped.</returns>
        public bool Finish(Decision decision, Outcome outcome, TimeSpan now) => Finish(decision.Run, outcome, now);

        /// <summary>The same for a <see cref="Decision.Run"/>.</summary>
        public bool Finish(ulong run, Outcome outcome, TimeSpan now)
        {
            Check(Native.reckon_brain_finish(Handle, run, outcome, Milliseconds.Of(now), out bool wasRunning));
            return wasRunning;
        }

        public Decision[] GetRunning() => ReadArray<Decision>((running, capacity, count) =>
            Native.reckon_brain_running(Handle, running, capacity, count));

        /// <summary>Stops all that runs, and frees the bot's claims.</summary>
        public Stop[] StopAll(TimeSpan now) => ReadArray<Stop>((stopped, capacity, count) =>
            Native.reckon_brain_stop_all(Handle, Milliseconds.Of(now), stopped, capacity, count));

        /// <summary>The same, and forgets histories, back-offs and delays.</summary>
        public Stop[] Reset(TimeSpan now) => ReadArray<Stop>((stopped, capacity, count) =>
            Native.reckon_brain_reset(Handle, Milliseconds.Of(now), stopped, capacity, count));

        /// <summary>Stops all that runs, frees the bot's claims, tells the tools, and disposes the brain.</summary>
        public Stop[] Despawn(TimeSpan now)
        {
            Stop[] stops = ReadArray<Stop>((stopped, capacity, count) =>
                Native.reckon_brain_despawn(Handle, Milliseconds.Of(now), stopped, capacity, count));
            Dispose();
            return stops;
        }

        /// <summary>The input's value unless you set it: its kind's, or else the default.</summary>
        public double? Trait(InputId input)
        {
            Check(Native.reckon_brain_trait(Handle, input.Name, out double value));
            return double.IsNaN(value) ? null : value;
        }

        public bool IsEnabled(SetId set)
        {
            Check(Native.reckon_brain_is_enabled(Handle, set.Name, out bool enabled));
            return enabled;
        }

        public void SetEnabled(SetId set, bool enabled) =>
            Check(Native.reckon_brain_set_enabled(Handle, set.Name, enabled));

        // Per-bot changes. Setting the definition's own value undoes one.

        public void SetWeightScale(BehaviorId behavior, float scale) =>
            Check(Native.reckon_brain_set_weight_scale(Handle, behavior.Name, scale));

        public void SetPriority(BehaviorId behavior, PriorityId priority) =>
            Check(Native.reckon_brain_set_priority(Handle, behavior.Name, priority.Name));

        public void SetExclusion(PriorityId first, PriorityId second, bool excluded) =>
            Check(Native.reckon_brain_set_exclusion(Handle, first.Name, second.Name, excluded));

        public void SetExclusive(PriorityId priority, bool exclusive) =>
            Check(Native.reckon_brain_set_exclusive(Handle, priority.Name, exclusive));

        public void SetMaxActive(int count) => Check(Native.reckon_brain_set_max_active(Handle,
            count >= 0 ? (uint)count : throw new ArgumentOutOfRangeException(nameof(count))));

        public void ClearChanges() => Check(Native.reckon_brain_clear_changes(Handle));

        /// <summary>The whole state, as portable bytes for your database.</summary>
        public byte[] SaveState(TimeSpan now) => ReadArray<byte>((bytes, capacity, count) =>
            Native.reckon_brain_save(Handle, Milliseconds.Of(now), bytes, capacity, count));

        /// <summary>Takes over a saved state with its bot's id, and moves its cooldowns on by the time away.</summary>
        /// <returns>Null, or a text that lists what the definition no longer has.</returns>
        public string? LoadState(byte[] bytes, TimeSpan now, TimeSpan away = default)
        {
            Check(Native.reckon_brain_load(Handle, NotNull(bytes, nameof(bytes)), (uint)bytes.Length,
                Milliseconds.Of(now), Milliseconds.Of(away), out uint dropped));
            return dropped == 0 ? null : Message();
        }

        /// <summary>A watched brain keeps its latest think, and is asked all its lazy inputs.</summary>
        public void Watch(bool watched = true) => Check(Native.reckon_brain_watch(Handle, watched));

        /// <summary>Every candidate's score and result in a watched brain's latest think.</summary>
        public string Explain() =>
            ReadText((text, capacity, length) => Native.reckon_brain_explain(Handle, text, capacity, length));

        /// <summary>Writes a watched brain's latest think, for the command and the inspector.</summary>
        public void SaveSnapshot(string file) =>
            Check(Native.reckon_brain_save_snapshot(Handle, Text.Required(file, nameof(file))));

        private static ulong Create(Definition definition, ulong bot, ulong seed)
        {
            definition.Check(Native.reckon_brain_create(definition.Handle, bot, seed, out ulong brain));
            return brain;
        }
    }
}
