using System;
using System.Collections.Concurrent;

namespace Reckon
{
    // Looking up names, params and named values. What a game reads in every tick is kept, so reading allocates nothing.
    public sealed unsafe partial class Definition
    {
        private readonly ConcurrentDictionary<ulong, string> names = new ConcurrentDictionary<ulong, string>();
        private InputId[] lazyInputs = Array.Empty<InputId>();

        internal Cache Current { get; private set; } = new Cache(0);

        // Each of these throws a ReckonException for a name that the definition lacks.

        public InputId Input(string name) => ToInput(Find(Native.Sort.Input, name));
        public TargetInputId Input(GroupId group, string name) =>
            ToTargetInput(Find(Native.Sort.TargetInput, name, group.Name));
        public GroupId Group(string name) => new GroupId(Find(Native.Sort.Group, name));
        public BehaviorId Behavior(string name) => new BehaviorId(Find(Native.Sort.Behavior, name));
        public TypeId Type(string name) => new TypeId(Find(Native.Sort.Type, name));
        public PriorityId Priority(string name) => new PriorityId(Find(Native.Sort.Priority, name));
        public SetId Set(string name) => new SetId(Find(Native.Sort.Set, name));
        public KindId Kind(string name) => new KindId(Find(Native.Sort.Kind, name));
        public ParamId Param(string name) => new ParamId(Find(Native.Sort.Param, name));

        public InputId[] GetInputs() => Array.ConvertAll(List(Native.Sort.Input), ToInput);
        public TargetInputId[] GetInputs(GroupId group) =>
            Array.ConvertAll(List(Native.Sort.TargetInput, group.Name), ToTargetInput);
        public GroupId[] GetGroups() => Array.ConvertAll(List(Native.Sort.Group), name => new GroupId(name));
        public BehaviorId[] GetBehaviors() =>
            Array.ConvertAll(List(Native.Sort.Behavior), name => new BehaviorId(name));
        public TypeId[] GetTypes() => Array.ConvertAll(List(Native.Sort.Type), name => new TypeId(name));
        public PriorityId[] GetPriorities() =>
            Array.ConvertAll(List(Native.Sort.Priority), name => new PriorityId(name));
        public SetId[] GetSets() => Array.ConvertAll(List(Native.Sort.Set), name => new SetId(name));
        public KindId[] GetKinds() => Array.ConvertAll(List(Native.Sort.Kind), name => new KindId(name));
        public ParamId[] GetParams() => Array.ConvertAll(List(Native.Sort.Param), name => new ParamId(name));

        // These also know the names that a reload has removed.

        public string Name(InputId input) => NameOf(input.Name);
        public string Name(TargetInputId input) => NameOf(input.Name);
        public string Name(GroupId group) => NameOf(group.Name);
        public string Name(BehaviorId behavior) => NameOf(behavior.Name);
        public string Name(TypeId type) => NameOf(type.Name);
        public string Name(PriorityId priority) => NameOf(priority.Name);
        public string Name(SetId set) => NameOf(set.Name);
        public string Name(KindId kind) => NameOf(kind.Name);
        public string Name(ParamId param) => NameOf(param.Name);

        /// <summary>The name of the input that is asked for.</summary>
        public string Name(Question question) => NameOf(question.Input);

        public InputInfo Describe(InputId input) => Describe(input.Name);
        public InputInfo Describe(TargetInputId input) => Describe(input.Name);

        /// <summary>What a batch's column holds for a named value.</summary>
        public int PositionOf(InputId input, string value) => PositionOf(input.Name, value);

        /// <inheritdoc cref="PositionOf(InputId, string)"/>
        public int PositionOf(TargetInputId input, string value) => PositionOf(input.Name, value);

        /// <summary>A behavior's value of a param.</summary>
        public Param Param(BehaviorId behavior, ParamId param)
        {
            _ = Handle;
            Cache cache = Current;
            return cache.Params.TryGetValue((behavior, param), out Param known)
                ? known
                : cache.Params[(behavior, param)] = ReadParam(behavior, param);
        }

        internal string NameOf(ulong name)
        {
            _ = Handle;
            return names.TryGetValue(name, out string? known) ? known : names[name] = ReadName(name);
        }

        internal int PositionOf(ulong input, string value)
        {
            _ = Handle;
            Cache cache = Current;
            return cache.Positions.TryGetValue((input, NotNull(value, nameof(value))), out int known)
                ? known
                : cache.Positions[(input, value)] = FindValue(input, value);
        }

        internal InputType TypeOfLazy(ulong input)
        {
            InputId[] known = lazyInputs;
            foreach (InputId lazy in known)
            {
                if (lazy.Name == input)
                {
                    return lazy.Type;
                }
            }
            // A copy, as other threads may be reading. If two add at once, the loser adds its own again later.
            Array.Resize(ref known, known.Length + 1);
            known[known.Length - 1] = ToInput(input);
            lazyInputs = known;
            return known[known.Length - 1].Type;
        }

        /// <summary>After each call that may have put an edit into effect.</summary>
        internal void FollowEdits()
        {
            if (Revision is var revision && revision != Current.Revision)
            {
                Current = new Cache(revision);
                lazyInputs = Array.Empty<InputId>();
            }
        }

        private ulong Find(Native.Sort sort, string name, ulong group = 0)
        {
            if (Text.HasZero(NotNull(name, nameof(name))))
            {
                ulong listed = Array.Find(List(sort, group), other => NameOf(other) == name);
                return listed != 0 ? listed : throw Unknown(name);
            }
            Check(Native.reckon_find(Handle, sort, group, name, out ulong found));
            return found;
        }

        private int FindValue(ulong input, string value)
        {
            if (Text.HasZero(value))
            {
                int listed = Array.IndexOf(ReadValues(input), value);
                return listed >= 0 ? listed : throw Unknown(value);
            }
            Check(Native.reckon_find_value(Handle, input, value, out int position));
            return position;
        }

        private static ReckonException Unknown(string name) =>
            new ReckonException(Status.BadName, $"the definition has no \"{name.Replace("\0", "\\u0000")}\"");

        private ulong[] List(Native.Sort sort, ulong group = 0) => ReadArray<ulong>((names, capacity, count) =>
            Native.reckon_list(Handle, sort, group, names, capacity, count));

        private InputId ToInput(ulong name) => new InputId(name, ReadInput(name).Type);

        private TargetInputId ToTargetInput(ulong name) => new TargetInputId(name, ReadInput(name).Type);

        private InputInfo Describe(ulong input) => new InputInfo(ReadInput(input), ReadValues(input));

        internal Native.InputInfo ReadInput(ulong input)
        {
            var info = new Native.InputInfo { Size = sizeof(Native.InputInfo) };
            Check(Native.reckon_get_input(Handle, input, &info));
            return info;
        }

        private string ReadName(ulong name) =>
            ReadText((text, capacity, length) => Native.reckon_name_text(Handle, name, text, capacity, length));

        private string[] ReadValues(ulong input)
        {
            var values = new string[ReadInput(input).ValueCount];
            for (uint position = 0; position < values.Length; ++position)
            {
                values[position] = ReadText((text, capacity, length) =>
                    Native.reckon_value_text(Handle, input, position, text, capacity, length));
            }
            return values;
        }

        private Param ReadParam(BehaviorId behavior, ParamId param)
        {
            var value = new Native.Param { Size = sizeof(Native.Param) };
            Check(Native.reckon_get_param(Handle, behavior.Name, param.Name, &value));
            return new Param(value, ReadText((text, capacity, length) =>
                Native.reckon_param_text(Handle, behavior.Name, param.Name, text, capacity, length)));
        }

        /// <summary>What holds until the next edit.</summary>
        internal sealed class Cache
        {
            internal readonly ConcurrentDictionary<(BehaviorId, ParamId), Param> Params = new();
            internal readonly ConcurrentDictionary<(ulong, string), int> Positions = new();
            internal readonly ConcurrentDictionary<string, ParamId> ParamIds = new();

            internal Cache(int revision) => Revision = revision;

            internal int Revision { get; }
        }
    }
}
