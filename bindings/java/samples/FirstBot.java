import java.nio.file.Path;
import java.util.List;
import reckon.Brain;
import reckon.Decision;
import reckon.Definition;
import reckon.Group;
import reckon.Input;
import reckon.Senses;
import reckon.Stop;
import reckon.Thought;

/** The manual's first bot: one guard, for a few seconds. Give it examples/first_bot/guard.toml. */
public final class FirstBot {
    private static final List<Tick> STORY = List.of(
            new Tick(0, 100, List.of()),
            new Tick(1000, 100, List.of(new Enemy(7, 30), new Enemy(8, 12))),
            new Tick(2000, 70, List.of(new Enemy(7, 10), new Enemy(8, 11))),
            new Tick(3000, 60, List.of(new Enemy(7, 4))),
            new Tick(4000, 15, List.of(new Enemy(7, 2))));

    private FirstBot() {
    }

    public static void main(String[] arguments) {
        try (Definition definition = Definition.load(Path.of(arguments[0]));
                Brain brain = new Brain(definition, 1); // One for each bot.
                Senses senses = new Senses(definition)) { // One for each thread, reused for every bot.
            Input health = definition.input("health");
            Group enemies = definition.group("enemies");
            Input distance = enemies.input("distance");

            for (Tick tick : STORY) {
                senses.clear();
                senses.set(health, tick.health());
                for (Enemy enemy : tick.enemies()) {
                    senses.addTarget(enemies, enemy.guid()).set(distance, enemy.distance());
                }

                Thought thought = brain.think(tick.now(), senses);
                for (Stop stop : thought.stopped()) {
                    print(tick.now(), "stop ", stop.decision()); // A game cancels the action here,
                }
                for (Decision decision : thought.started()) {
                    print(tick.now(), "start", decision); // and begins the new one here.
                }
            }
        }
    }

    private static void print(long now, String verb, Decision decision) {
        String target = decision.target().isPresent() ? " on " + decision.target().getAsLong() : "";
        System.out.println(now + " ms: " + verb + " " + decision.behavior() + target);
    }

    // The game's side, reduced to what the guard senses.

    private record Enemy(long guid, float distance) {
    }

    private record Tick(long now, int health, List<Enemy> enemies) {
    }
}
