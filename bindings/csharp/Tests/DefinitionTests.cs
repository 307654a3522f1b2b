using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using static Reckon.Tests.Support;

namespace Reckon.Tests
{
    internal static class DefinitionTests
    {
        public static void EveryFunctionOfTheHeaderIsBound()
        {
            // The version is checked by reckon_definition_create.
            var declared = Regex.Matches(File.ReadAllText(Data("reckon.h")), @"RECKON_API [^(;\n]*\b(reckon_\w+)\(")
                .Select(match => match.Groups[1].Value).Where(name => name != "reckon_abi_version");
            var bound = typeof(Definition).Assembly.GetType("Reckon.Native")!
                .GetMethods(BindingFlags.NonPublic | BindingFlags.Static)
                .Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).Select(method => method.Name);
            Expect.Equal(string.Join(' ', declared.Order()), string.Join(' ', bound.Order()));
        }

        public static void TheAssemblyHasTheLibrarysVersion() =>
            Expect.Equal(Definition.LibraryVersion, typeof(Definition).Assembly.GetName().Version!.ToString(3));

        public static void AMistakeNamesItsPlace()
        {
            string text = World.Text.Edited("weight = 2", "wieght = 2");
            Expect.Fails(Status.BadData, () => Definition.Parse(text, "größe.toml"), "größe.toml:14:");
            Expect.Fails(Status.BadData, () => Definition.Load(Data("missing.toml")), "missing.toml");
        }

        public static void ALongMessageIsWhole()
        {
            string file = new string('я', 400);
            Expect.Fails(Status.BadData, () => Definition.Parse("[", file), file + ":1:");
        }

        public static void BadNamesThrow()
        {
            using var world = new World();
            Expect.Fails(Status.BadName, () => world.Definition.Input("helth"), "helth");
            Expect.Fails(Status.BadName, () => world.Definition.Input("health\0"), "health\\u0000");
            Expect.Fails(Status.BadName, () => world.Senses.Set(default, 1));
            Expect.Throws<ArgumentException>(() => world.Brain.Kind = default(KindId));
            Expect.Throws<ArgumentNullException>(() => world.Definition.Group(null!));
            Expect.Throws<ArgumentException>(() => Definition.Load(Data("guard.toml") + "\0.txt"), "U+0000");
        }

        public static void ItListsWhatItDeclares()
        {
            using var definition = Definition.Load(Data("soldier.toml"));
            Expect.Equal("cover enemies pickups",
                string.Join(' ', definition.GetGroups().Select(definition.Name).Order()));
            Expect.Equal("duck fire goto idle take", string.Join(' ', definition.GetTypes().Select(definition.Name)
                .Except(new[] { "fetch", "hide" }).Order()));
            Expect.Equal("feet hands", string.Join(' ', definition.GetPriorities().Select(definition.Name).Order()));
            Expect.Equal(definition.Set("ranged"), definition.GetSets().Single());
            Expect.Equal("sniper", definition.Name(definition.GetKinds().Single()));
            Expect.Equal(5, definition.GetBehaviors().Length);
            Expect.Equal(5, definition.GetParams().Length);
            Expect.Equal("threats",
                definition.Name(definition.GetInputs().Single(id => definition.Describe(id).IsDerived)));
            Expect.Equal(InputType.Duration, definition.Input("reaction").Type);
            Expect.True(definition.Describe(definition.Input("alarm")).IsLazy);
            Expect.True(definition.Describe(definition.Input("flee_at")).HasDefault);

            TargetInputId kind = definition.GetInputs(definition.Group("pickups")).Single();
            Expect.Equal(definition.Group("pickups"), definition.Describe(kind).Group);
            Expect.Equal("health armor laser", string.Join(' ', definition.Describe(kind).Values));
            Expect.Equal(2, definition.PositionOf(kind, "laser"));
        }

        public static void ParamsFollowAReload()
        {
            using var definition = Definition.Load(Data("soldier.toml"));
            Param Read(string behavior, string param) =>
                definition.Param(definition.Behavior(behavior), definition.Param(param));
            Expect.Equal("laser", Read("fire_laser", "weapon").Text);
            Expect.Equal(3, Read("fire_laser", "burst").Integer);
            Expect.Equal(0.5, Read("fire_laser", "spread").Number);
            Expect.Equal(Seconds(1.5), Read("fire_laser", "pause").Duration);
            Expect.Equal(true, Read("fire_laser", "loud").Flag);
            Expect.Equal(null, Read("fire_gun", "loud").Flag);
            Expect.Equal(null, Read("fire_gun", "burst").Text);

            definition.ReloadText(File.ReadAllText(Data("soldier.toml")).Edited("burst = 3", "burst = 4"));
            Expect.Equal(4, Read("fire_laser", "burst").Integer);
        }

        public static void AReloadReachesTheBrainsUnlessItFails()
        {
            using var world = new World();
            using var scratch = new Scratch();
            int revision = world.Definition.Revision;
            Expect.Fails(Status.BadData, () => world.Definition.ReloadText("["));
            Expect.Equal(revision, world.Definition.Revision);
            world.Brain.Think(Seconds(0), world.Sense(10));

            File.WriteAllText(scratch["é.toml"], World.Text.Edited("'flee'", "'run'"));
            world.Definition.Reload(scratch["é.toml"]);
            Thought thought = world.Brain.Think(Seconds(1), world.Sense(10));
            Expect.Equal(revision + 1, world.Definition.Revision);
            Expect.Equal("flee", world.Definition.Name(thought.Stopped[0].Decision.Behavior));
            Expect.Equal("run", world.Definition.Show(thought.Started));
        }
    }
}
