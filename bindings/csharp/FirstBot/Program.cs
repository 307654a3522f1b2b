// The manual's first bot: one guard, for a few seconds. Give it the path of examples/first_bot/guard.toml.

using System;
using Reckon;

internal static class Program
{
    // The game's side, reduced to what the guard senses.
    private static readonly (int Second, int Health, (ulong Id, float Distance)[] Enemies)[] Story =
    {
        (0, 100, Array.Empty<(ulong, float)>()),
        (1, 100, new[] { (7UL, 30f), (8UL, 12f) }),
        (2, 70, new[] { (7UL, 10f), (8UL, 11f) }),
        (3, 60, new[] { (7UL, 4f) }),
        (4, 15, new[] { (7UL, 2f) }),
    };

    private static int Main(string[] arguments)
    {
        try
        {
            Run(arguments.Length > 0 ? arguments[0] : "guard.toml");
            return 0;
        }
        catch (ReckonException error)
        {
            Console.Error.WriteLine(error.Message);
            return 2;
        }
    }

    private static void Run(string file)
    {
        using (var definition = Definition.Load(file))
        using (var brain = new Brain(definition, bot: 1)) // One for each bot.
        using (var senses = new Senses(definition)) // One for each thread, reused for every bot.
        {
            InputId health = definition.Input("health");
            GroupId enemies = definition.Group("enemies");
            TargetInputId distance = definition.Input(enemies, "distance");

            foreach (var tick in Story)
            {
                senses.Clear();
                senses.Set(health, tick.Health);
                foreach (var enemy in tick.Enemies)
                {
                    senses.AddTarget(enemies, enemy.Id).Set(distance, enemy.Distance);
                }

                TimeSpan now = TimeSpan.FromSeconds(tick.Second);
                Thought thought = brain.Think(now, senses);
                foreach (Stop stop in thought.Stopped)
                {
                    Print(definition, now, "stop ", stop.Decision); // A game cancels the action here,
                }
                foreach (Decision decision in thought.Started)
                {
                    Print(definition, now, "start", decision); // and begins the new one here.
                }
            }
        }
    }

    private static void Print(Definition definition, TimeSpan now, string verb, Decision decision)
    {
        string target = decision.Target.HasValue ? $" on {decision.Target}" : "";
        Console.WriteLine($"{now.TotalMilliseconds} ms: {verb} {definition.Name(decision.Behavior)}{target}");
    }
}
