using System;
using System.Collections;
using System.Collections.Generic;

namespace Reckon
{
    /// <summary>The questions of one round of a batch. They last until the function that got them returns.</summary>
    public readonly struct Questions : IReadOnlyList<Question>
    {
        private readonly Thinker? thinker;
        private readonly long round;

        internal Questions(Thinker thinker, long round, int count)
        {
            this.thinker = thinker;
            this.round = round;
            Count = count;
        }

        public int Count { get; }

        public unsafe Question this[int index] => *(Question*)At(index);

        /// <summary>Several threads may answer at once.</summary>
        public unsafe void Answer(int index, Value value)
        {
            Native.Question* question = At(index);
            thinker!.Write(question, value);
        }

        public IEnumerator<Question> GetEnumerator()
        {
            for (int index = 0; index < Count; ++index)
            {
                yield return this[index];
            }
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private unsafe Native.Question* At(int index) => (uint)index < (uint)Count
            ? thinker!.QuestionsOf(round) + index
            : throw new ArgumentOutOfRangeException(nameof(index));
    }

    /// <summary>Calls the native think until no question is left, and keeps a copy of its events.</summary>
    internal sealed unsafe class Thinker
    {
        internal readonly Reused<Stop> Stopped = new Reused<Stop>();
        internal readonly Reused<Decision> Started = new Reused<Decision>();
        internal readonly Reused<Decision> Active = new Reused<Decision>();
        internal readonly Reused<ClaimRequest> Claims = new Reused<ClaimRequest>();
        internal readonly Reused<Refusal> Refusals = new Reused<Refusal>();

        private readonly NativeObject owner;
        private readonly Definition definition;
        private readonly NativeThink think;
        private readonly Func<int, string>? describeRefusal;
        private Native.Events events;
        private long round;
        private bool isThinking;

        internal Thinker(NativeObject owner, Definition definition, NativeThink think,
            Func<int, string>? describeRefusal = null)
        {
            this.owner = owner;
            this.definition = definition;
            this.think = think;
            this.describeRefusal = describeRefusal;
        }

        internal delegate Status NativeThink(long now, ref Native.Events events);

        internal Thought Thought => new Thought(this, Stopped.Version);

        /// <summary>The owner's handle, for a call that an answer may not make.</summary>
        internal ulong IdleHandle => !isThinking
            ? owner.Handle
            : throw new InvalidOperationException("An answer may not use the senses or the batch that asked.");

        /// <summary>So that a think that throws before it begins does not leave the events of the one before.</summary>
        internal void Forget()
        {
            _ = IdleHandle;
            events = default;
            CopyEvents();
        }

        /// <summary>Thinks with a function that answers one question.</summary>
        internal Thought Think<TState>(TimeSpan now, TState state, Func<TState, Question, Value>? answer) =>
            ThinkInRounds(now, (thinker: this, state, answer), static (each, _) =>
                each.thinker.AnswerEach(each.state, each.answer));

        internal Thought ThinkInRounds<TState>(TimeSpan now, TState state, Action<TState, Questions> answer)
        {
            _ = definition.Handle;
            long milliseconds = Milliseconds.Of(now);
            bool isHeld = false;
            isThinking = true;
            events = default;
            try
            {
                // The events are the owner's memory, so a Dispose in an answer or on another thread must not free it.
                owner.Owner.DangerousAddRef(ref isHeld);
                owner.Check(Call(milliseconds));
                while (events.QuestionCount != 0)
                {
                    answer(state, new Questions(this, round, events.QuestionCount));
                    owner.Check(Call(milliseconds));
                }
            }
            finally
            {
                End(milliseconds, isHeld);
            }
            return Thought;
        }

        internal Native.Question* QuestionsOf(long round) => round == this.round
            ? events.Questions
            : throw new InvalidOperationException("These questions are over. Answer before your function returns.");

        internal void Write(Native.Question* question, Value value)
        {
            InputType type = definition.TypeOfLazy(question->Input);
            if (type == InputType.Id)
            {
                ulong? id = value.ToId(definition, question->Input);
                question->AnswerId = id.GetValueOrDefault();
                question->Answer = id.HasValue ? 1 : 0;
            }
            else
            {
                question->Answer = value.ToFloat(definition, question->Input, type);
            }
        }

        private void AnswerEach<TState>(TState state, Func<TState, Question, Value>? answer)
        {
            for (int index = 0; answer != null && index < events.QuestionCount; ++index)
            {
                Native.Question* question = events.Questions + index;
                Write(question, answer(state, *(Question*)question));
            }
        }

        private Status Call(long now)
        {
            bool isOpen = events.QuestionCount != 0;
            ++round;
            events = new Native.Events { Size = sizeof(Native.Events) };
            Status status = think(now, ref events);
            if (status != Status.Ok)
            {
                events = default;
                // A mistake after the first round, such as offsets that an answer changed, leaves the questions open.
                if (isOpen && status != Status.Refused)
                {
                    _ = Native.reckon_clear(owner.Owner.Handle);
                }
            }
            return status;
        }

        private void End(long now, bool isHeld)
        {
            try
            {
                // An answer threw. One more call could let a bot decide without it, and a single think has no other
                // way to hand over its events, so it is given up. A batch goes on, or the others' events would be lost.
                if (events.QuestionCount != 0 && owner is Senses)
                {
                    ++round;
                    events = default;
                    _ = Native.reckon_clear(owner.Owner.Handle);
                }
                while (events.QuestionCount != 0)
                {
                    _ = Call(now);
                }
                CopyEvents();
            }
            finally
            {
                isThinking = false;
                if (isHeld)
                {
                    owner.Owner.DangerousRelease();
                }
            }
        }

        private void CopyEvents()
        {
            Copy(events.Stopped, events.StoppedCount, Stopped);
            Copy(events.Started, events.StartedCount, Started);
            Copy(events.Active, events.ActiveCount, Active);
            Copy(events.Claims, events.ClaimCount, Claims);
            Refusal[] refusals = Refusals.Renew(describeRefusal == null ? 0 : events.RefusalCount);
            for (int index = 0; index < Refusals.Count; ++index)
            {
                Native.Refusal refusal = events.Refusals[index];
                refusals[index] = new Refusal(refusal.Row, refusal.Cause, describeRefusal!(index));
            }
        }

        private static void Copy<T>(T* source, int count, Reused<T> list) where T : unmanaged
        {
            fixed (T* copy = list.Renew(count))
            {
                long bytes = (long)count * sizeof(T);
                Buffer.MemoryCopy(source, copy, bytes, bytes);
            }
        }
    }
}
