package reckon;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;
import static reckon.Fixtures.describe;
import static reckon.Fixtures.refused;
import static reckon.Fixtures.soldier;
import static reckon.Fixtures.soldierText;

import awkward.AwkwardBindings;
import game.ai.SoldierBindings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.Test;

/** Uses the classes that {@code reckon bindings} generated from tests/bindings/data. */
public final class GeneratedTest {
    private final Definition definition = soldier();
    private final SoldierBindings ai = new SoldierBindings(definition);
    private final Brain brain = new Brain(definition, 1);
    private final Senses senses = new Senses(definition);
    private final Game game = new Game();
    private final Consumer<Question> answers = ai.answers(game);

    private List<Record> dispatched(List<Decision> started) {
        game.actions.clear();
        for (Decision decision : started) {
            ai.dispatch(decision, game);
        }
        return game.actions;
    }

    @Test
    public void typedInputsLeadToTypedActions() {
        brain.setKind(ai.kinds.sniper);
        ai.fill(senses, new Soldier(10, OptionalLong.of(7)));
        ai.addEnemies(senses, 7, new Enemy(20));
        ai.addPickups(senses, 3, () -> SoldierBindings.PickupsKindValue.LASER);
        final List<Decision> started = brain.think(0, senses, answers).started();
        assertEquals(List.of(
                new SoldierBindings.FireAction(started.get(0), 7, 3, Optional.of(true), Duration.ofMillis(1500), 0.5,
                        "laser"),
                new SoldierBindings.GotoAction(started.get(1), OptionalLong.of(3), Optional.empty())),
                dispatched(started));
        assertSame(definition.group("enemies").input("marked"), ai.targets.enemies.marked);
        assertTrue(brain.isEnabled(ai.sets.ranged));
    }

    @Test
    public void aBatchTakesThemTooWithPositionsAndLazyIds() {
        final Batch batch = new Batch(definition);
        brain.setKind(ai.kinds.sniper);
        ai.add(batch, brain, new Soldier(1, OptionalLong.empty()));
        ai.addEnemies(batch, 8, new Enemy(20));
        ai.addCover(batch, brain, at -> () -> Math.abs(at.x() - 11) + Math.abs(at.y() - 20), new Position(10, 20));
        batch.think(0, answers);
        final Position best = new Position(11, 20);
        assertEquals(OptionalLong.of(best.id()), batch.started().get(1).target());
        assertEquals(List.of(
                new SoldierBindings.FireAction(batch.started().get(0), 8, 1, Optional.empty(), Duration.ofMillis(200),
                        2, "gun"),
                new SoldierBindings.GotoAction(batch.started().get(1), OptionalLong.empty(), Optional.of(best))),
                dispatched(batch.started()));
    }

    @Test
    public void aReloadMayReorderValuesButNotAddAType() throws IOException {
        brain.setKind(ai.kinds.sniper);
        ai.fill(senses, new Soldier(10, OptionalLong.empty()));
        ai.addPickups(senses, 3, () -> SoldierBindings.PickupsKindValue.ARMOR);
        assertEquals("idle", describe(brain.think(0, senses).active()));
        definition.reloadText(soldierText("\"armor\", \"laser\"]", "\"laser\", \"armor\"]"), "soldier.toml");
        ai.fill(senses, new Soldier(10, OptionalLong.empty()));
        ai.addPickups(senses, 3, () -> SoldierBindings.PickupsKindValue.ARMOR);
        ai.addPickups(senses, 4, () -> SoldierBindings.PickupsKindValue.LASER);
        assertEquals("fetch 4", describe(brain.think(100, senses).active()));

        final String dancing = soldierText("name = \"idle\"", "name = \"dance\"");
        refused(ReckonException.Status.BAD_DATA, "no handler", () -> definition.reloadText(dancing, "soldier.toml"));
        refused(ReckonException.Status.BAD_DATA, "no handler",
                () -> new SoldierBindings(Definition.parse(dancing, "soldier.toml")));
    }

    @Test
    public void aNameThatIsNotJavaKeepsItsText() {
        final Definition odd = Definition.load(Fixtures.ROOT.resolve("tests/bindings/data/awkward.toml"));
        final AwkwardBindings names = new AwkwardBindings(odd);
        assertEquals(List.of("class", "2nd", "größe", "🔥", "a\0b", "say \"hi\"\\??/\n", "hit_points", "private"),
                List.of(names.inputs.class_, names.inputs.n2nd, names.inputs.größe, names.inputs.u1f525,
                        names.inputs.aB, names.inputs.sayHi, names.inputs.hitPoints, names.kinds.private_)
                        .stream().map(Name::text).toList());
        final Senses given = new Senses(odd);
        for (AwkwardBindings.ModeValue mode : AwkwardBindings.ModeValue.values()) {
            Binder.give(given, names.inputs.mode, mode);
        }
        assertEquals(Set.copyOf(names.inputs.mode.values()), Arrays.stream(AwkwardBindings.ModeValue.values())
                .map(AwkwardBindings.ModeValue::text).collect(Collectors.toSet()));
    }

    private record Soldier(float health, OptionalLong ordered) implements SoldierBindings.Inputs {
    }

    private record Enemy(float distance) implements SoldierBindings.EnemiesInputs {
    }

    /** Enemy 7 is in sight, and enemy 8 hunts bot 1. */
    private static final class Game implements SoldierBindings.Answers, SoldierBindings.Actions {
        private final List<Record> actions = new ArrayList<>();

        @Override
        public float enemiesVisible(Question question) {
            return question.target() == 7 ? 1 : 0;
        }

        @Override
        public OptionalLong enemiesHunts(Question question) {
            return question.target() == 8 ? OptionalLong.of(1) : OptionalLong.empty();
        }

        @Override
        public SoldierBindings.AlarmValue alarm(Question question) {
            return SoldierBindings.AlarmValue.RED;
        }

        @Override
        public Duration coverWalk(Question question) {
            return Duration.ofSeconds(question.position().x() > 10 ? 1 : 9);
        }

        @Override
        public void fire(SoldierBindings.FireAction action) {
            actions.add(action);
        }

        @Override
        public void goto_(SoldierBindings.GotoAction action) {
            actions.add(action);
        }

        @Override
        public void take(SoldierBindings.TakeAction action) {
            actions.add(action);
        }

        @Override
        public void duck(SoldierBindings.DuckAction action) {
            actions.add(action);
        }

        @Override
        public void idle(SoldierBindings.IdleAction action) {
            actions.add(action);
        }
    }
}
