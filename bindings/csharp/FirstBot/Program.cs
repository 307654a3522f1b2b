// The manual's first bot: one guard, for a few seconds. Give it the path of examples/first_bot/guard.toml.

using System;
using Reckon;

// The game's side, reduced to what the guard senses.
internal sealed class Enemy
{
    public Enemy(ulong id, float distance)
    {
        Id = id;
        Distance = distance;
    }

    public ulong Id { get; }
    public float Distance { get; }
}

internal sealed class Tick
{
    public Tick(int second, int health, params Enemy[] enemies)
    {
        Second = second;
        Health = health;
        Enemies = enemies;
    }

    public int Second { get; }
    public int Health { get; }
    public Enemy[] Enemies { get; }
}

internal static class Program
{
    private static readonly Tick[] Story =
    {
        new Tick(0, 100),
        new Tick(1, 100, new Enemy(7, 30), new Enemy(8, 12)),
        new Tick(2, 70, new Enemy(7, 10), new Enemy(8, 11)),
        new Tick(3, 60, new Enemy(7, 4)),
        new Tick(4, 15, new Enemy(7, 2)),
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

            foreach (Tick tick in Story)
            {
                senses.Clear();
                senses.Set(health, tick.Health);
                foreach (Enemy enemy in tick.Enemies)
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
