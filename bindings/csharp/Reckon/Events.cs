using System;

// These are laid out as their structs in reckon.h, so the native library's arrays are copied as they are.
#pragma warning disable CS0169, CS0649 // Only the native library writes their fields.

namespace Reckon
{
    /// <summary>One run of a behavior, or of one of its steps.</summary>
    public readonly struct Decision
    {
        private readonly ulong behavior;
        private readonly ulong type;
        private readonly ulong target;
        private readonly ulong run;
        private readonly int row;
        private readonly float score;
        private readonly int step;
        private readonly byte hasTarget;
        internal readonly byte Reason;
        private readonly byte isPosition;

        public BehaviorId Behavior => new BehaviorId(behavior);

        /// <summary>What the game carries out.</summary>
        public TypeId Type => new TypeId(type);

        /// <summary>Null for a behavior without targets.</summary>
        public ulong? Target => hasTarget != 0 ? target : null;

        /// <summary>The target, if it is a point on the map.</summary>
        public MapPosition? Position => isPosition != 0 ? MapPosition.FromId(target) : null;

        /// <summary>Tells this run from the brain's other runs.</summary>
        public ulong Run => run;

        /// <summary>The bot's position among the brains of a batch. Otherwise 0.</summary>
        public int Row => row;

        /// <summary>In <see cref="Thought.Started"/> and <see cref="Thought.Active"/>.</summary>
        public float Score => score;

        /// <summary>The position among the behavior's steps.</summary>
        public int Step => step;
    }

    public enum Outcome { Done = 0, Failed = 1 }

    public enum StopReason { Done = 0, Failed = 1, TimedOut = 2, TargetLost = 3, Interrupted = 4 }

    /// <summary>A decision that has ended.</summary>
    public readonly struct Stop
    {
        public Decision Decision { get; }

        public StopReason Reason => (StopReason)Decision.Reason;

        /// <summary>The bot's position among the brains of a batch. Otherwise 0.</summary>
        public int Row => Decision.Row;
    }

    /// <summary>A lazy input that a think needs.</summary>
    public readonly struct Question
    {
        internal readonly ulong Input;
        private readonly ulong target;
        private readonly ulong answerId;
        private readonly int row;
        private readonly int targetRow;
        private readonly float answer;

        /// <summary>For a target's input.</summary>
        public ulong Target => target;

        /// <summary>For an input of a group that has positions.</summary>
        public MapPosition Position => MapPosition.FromId(target);

        /// <summary>The bot's position among the brains of a batch. Otherwise 0.</summary>
        public int Row => row;

        /// <summary>The target's position in its group's columns, or among those added to the senses.</summary>
        public int TargetRow => targetRow;

        public bool Is(InputId input) => Input == input.Name;

        public bool Is(TargetInputId input) => Input == input.Name;
    }

    /// <summary>For a game that grants claims itself, without a squad: what a bot requests.</summary>
    public readonly struct ClaimRequest
    {
        private readonly ulong behavior;
        private readonly ulong target;
        private readonly int row;
        private readonly float score;
        private readonly byte hasTarget;

        public BehaviorId Behavior => new BehaviorId(behavior);
        public ulong? Target => hasTarget != 0 ? target : null;
        public int Row => row;
        public float Score => score;
    }

    public enum ClaimStatus { Granted = 0, Taken = 1 }

    /// <summary>What such a game tells a bot about a claim.</summary>
    public readonly struct Claim
    {
        private readonly ulong behavior;
        private readonly ulong target;
        private readonly long unused;
        private readonly byte hasTarget;
        private readonly byte status;

        public Claim(BehaviorId behavior, ulong? target, ClaimStatus status)
        {
            this = default;
            this.behavior = behavior.Name;
            this.target = target.GetValueOrDefault();
            hasTarget = target.HasValue ? (byte)1 : (byte)0;
            this.status = (byte)status;
        }

        public BehaviorId Behavior => new BehaviorId(behavior);
        public ulong? Target => hasTarget != 0 ? target : null;
        public ClaimStatus Status => (ClaimStatus)status;
    }

    /// <summary>A claim that a squad has granted.</summary>
    public readonly struct Lease
    {
        private readonly ulong behavior;
        private readonly ulong target;
        private readonly ulong bot;
        private readonly float score;
        private readonly byte hasTarget;
        private readonly byte isNew;

        public BehaviorId Behavior => new BehaviorId(behavior);
        public ulong? Target => hasTarget != 0 ? target : null;
        public ulong Bot => bot;
        public float Score => score;

        /// <summary>The latest settle gave it, so let the bot think soon.</summary>
        public bool IsNew => isNew != 0;
    }

    public enum RefusalCause { UnsetInput = 1, Unanswered = 2, WrongValue = 3, Other = 4 }

    /// <summary>A bot of a batch whose think was refused. It is unchanged.</summary>
    public readonly struct Refusal
    {
        internal Refusal(int row, RefusalCause cause, string message)
        {
            Row = row;
            Cause = cause;
            Message = message;
        }

        public int Row { get; }
        public RefusalCause Cause { get; }

        /// <summary>A line for a log, which names the input at fault.</summary>
        public string Message { get; }

        public override string ToString() => FormattableString.Invariant($"row {Row}: {Message}");
    }

    /// <summary>
    /// The events of a think. Cancel what stopped, and then begin what started. In a batch, one bot's events lie
    /// together, and the bots are in no fixed order. The lists last until the senses or the batch think again.
    /// </summary>
    public readonly struct Thought
    {
        private readonly Thinker? thinker;
        private readonly long version;

        internal Thought(Thinker thinker, long version)
        {
            this.thinker = thinker;
            this.version = version;
        }

        public Items<Stop> Stopped => new Items<Stop>(thinker?.Stopped, version);
        public Items<Decision> Started => new Items<Decision>(thinker?.Started, version);

        /// <summary>All that runs now, including what started.</summary>
        public Items<Decision> Active => new Items<Decision>(thinker?.Active, version);
        public Items<ClaimRequest> Claims => new Items<ClaimRequest>(thinker?.Claims, version);

        /// <summary>Only a batch lists any. A single think throws instead.</summary>
        public Items<Refusal> Refusals => new Items<Refusal>(thinker?.Refusals, version);
    }
}
