using System;
using System.ComponentModel;

// What the code of `reckon bindings` is built on.

namespace Reckon.Generated
{
    /// <summary>A definition that generated code can serve.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class BoundDefinition
    {
        /// <summary>Throws if the model cannot serve it. From then on, so does any reload that it cannot.</summary>
        public BoundDefinition(Definition definition, string model)
        {
            Definition = NativeObject.NotNull(definition, nameof(definition));
            definition.Check(Native.reckon_definition_bind(definition.Handle, Text.Required(model, nameof(model))));
        }

        public Definition Definition { get; }

        /// <summary>By name, because a definition may lack a param that a later edit brings back.</summary>
        public Param Param(Decision decision, string name)
        {
            Definition.Cache cache = Definition.Current;
            if (!cache.ParamIds.TryGetValue(name, out ParamId param))
            {
                param = cache.ParamIds[name] = FindParam(name);
            }
            return param == default ? default : Definition.Param(decision.Behavior, param);
        }

        private ParamId FindParam(string name) =>
            Array.Find(Definition.GetParams(), param => Definition.Name(param) == name);
    }

    /// <summary>The positions of a generated enum's values, which a reload may reorder.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class NamedValues
    {
        private readonly Definition definition;
        private readonly ulong input;
        private readonly int first;
        private readonly string[] names;
        private Tuple<Definition.Cache, int[]> latest;

        public NamedValues(Definition definition, InputId input, int first, string[] names)
            : this(definition, input.Name, first, names) { }

        public NamedValues(Definition definition, TargetInputId input, int first, string[] names)
            : this(definition, input.Name, first, names) { }

        private NamedValues(Definition definition, ulong input, int first, string[] names)
        {
            this.definition = definition;
            this.input = input;
            this.first = first;
            this.names = names;
            latest = LookUp();
        }

        public int PositionOf(int value)
        {
            Tuple<Definition.Cache, int[]> known = latest;
            if (known.Item1 != definition.Current)
            {
                latest = known = LookUp();
            }
            return (uint)(value - first) < (uint)names.Length
                ? known.Item2[value - first]
                : throw new ArgumentOutOfRangeException(nameof(value),
                    $"{value} is not in the enum of the input \"{definition.NameOf(input)}\".");
        }

        private Tuple<Definition.Cache, int[]> LookUp() =>
            Tuple.Create(definition.Current, Array.ConvertAll(names, name => definition.PositionOf(input, name)));
    }
}
