package reckon;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;
import static reckon.Fixtures.describe;
import static reckon.Fixtures.misused;
import static reckon.Fixtures.refused;
import static reckon.Fixtures.soldier;
import static reckon.Fixtures.soldierText;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.junit.Test;

public final class BrainTest {
    private final Definition definition = soldier();
    private final Brain brain = new Brain(definition, -5);
    private final Senses senses = new Senses(definition);
    private final Group enemies = definition.group("enemies");
    private final Group pickups = definition.group("pickups");

    private Senses healthy() {
        senses.clear();
        return senses.set(definition.input("health"), 10).set(definition.input("courage"), 1);
    }

    private Senses withALaser() {
        healthy().addTarget(pickups, 3).set(pickups.input("kind"), "laser");
        return senses;
    }

    @Test
    public void aFinishedStepIsListedAndTheNextStarts() {
        final Decision walk = brain.think(0, withALaser()).started().get(0);
        assertEquals(new Decision(0, definition.behavior("fetch"), definition.type("goto"), OptionalLong.of(3),
                Optional.empty(), walk.run(), 0, 1), walk);
        assertEquals("fetch 3", describe(brain.running()));
        assertTrue(brain.finish(walk, Outcome.DONE, 10));
        assertFalse(brain.finish(walk, Outcome.DONE, 10));
        final Thought next = brain.think(20, senses);
        assertEquals(Stop.Reason.DONE, next.stopped().get(0).reason());
        assertSame(definition.type("take"), next.started().get(0).type());
        assertEquals(1, next.active().get(0).step());
        assertEquals(Stop.Reason.TARGET_LOST, brain.think(30, healthy()).stopped().get(0).reason());
        assertEquals("idle", brain.stopAll(40).get(0).decision().behavior().text());
        brain.think(50, senses);
        assertEquals(Stop.Reason.INTERRUPTED, brain.reset(60).get(0).reason());
        brain.think(70, senses);
        assertEquals(1, brain.despawn(80).size());
        misused(IllegalStateException.class, "this Brain is closed", brain::running);
    }

    @Test
    public void aMistakeInTheSensesThrowsAndNamesTheInput() {
        refused(ReckonException.Status.REFUSED, "was not set", () -> brain.think(0, senses));
        misused(IllegalArgumentException.class, "\"ordered\" takes an id, not a number",
                () -> senses.set(definition.input("ordered"), 7));
        misused(IllegalArgumentException.class, "takes a number, not a duration",
                () -> senses.set(definition.input("health"), Duration.ZERO));
        refused(ReckonException.Status.BAD_NAME, "crouch", () -> senses.set(definition.input("stance"), "croch"));
        refused(ReckonException.Status.BAD_NAME, "definition", () -> senses.set(soldier().input("health"), 1));
        refused(ReckonException.Status.BAD_HANDLE, "definition", () -> new Brain(soldier(), 1).think(0, healthy()));
        healthy().addTarget(enemies, 7).set(enemies.input("distance"), 5);
        refused(ReckonException.Status.REFUSED, "not answered", () -> brain.think(0, senses));
    }

    @Test
    public void aHandlerThatThrowsLeavesTheBrainUnchanged() {
        final Input hunts = enemies.input("hunts");
        healthy().addTarget(enemies, 7).set(enemies.input("distance"), 5);
        misused(IllegalStateException.class, "a question's handler cannot use the Senses",
                () -> brain.think(0, senses, question -> senses.clear()));
        assertEquals(List.of(), brain.running());

        final List<Question> kept = new ArrayList<>();
        healthy().addTarget(enemies, 7).set(enemies.input("distance"), 5);
        assertEquals("fire_gun 7, idle", describe(brain.think(0, senses, question -> {
            if (question.input() == hunts) {
                question.answerId(brain.bot());
            } else {
                question.answer("red");
            }
            kept.add(question);
        }).started()));
        misused(IllegalStateException.class, "only in the handler", () -> kept.get(0).answer(1));
    }

    @Test
    public void aKindSetsTraitsAndSets() {
        final Input courage = definition.input("courage");
        assertEquals(OptionalDouble.empty(), brain.trait(courage));
        assertFalse(brain.isEnabled(definition.set("ranged")));
        brain.setKind(definition.kind("sniper"));
        assertEquals(Optional.of(definition.kind("sniper")), brain.kind());
        assertEquals(OptionalDouble.of(1), brain.trait(courage));
        assertTrue(brain.isEnabled(definition.set("ranged")));
        brain.setKind(null);
        assertEquals(Optional.empty(), brain.kind());
    }

    @Test
    public void eachChangeToOneBotChangesWhatItRuns() {
        final Behavior fetch = definition.behavior("fetch");
        final Priority hands = definition.priority("hands");
        final Priority feet = definition.priority("feet");
        final Consumer<Brain> raise = one -> one.setPriority(fetch, hands);
        assertEquals("idle", runsAfter(one -> one.setWeightScale(fetch, 0.01F)));
        assertEquals("fetch 3, idle", runsAfter(raise));
        assertEquals("fetch 3", runsAfter(raise.andThen(one -> one.setExclusion(hands, feet, true))));
        assertEquals("fetch 3", runsAfter(raise.andThen(one -> one.setExclusive(hands, true))));
        assertEquals("fetch 3", runsAfter(raise.andThen(one -> one.setMaxActive(1))));
        assertEquals("fetch 3", runsAfter(raise.andThen(Brain::clearChanges)));
        refused(ReckonException.Status.BAD_ARGUMENT, "max_active", () -> brain.setMaxActive(-1));
    }

    private String runsAfter(Consumer<Brain> change) {
        try (Brain changed = new Brain(definition, 1)) {
            change.accept(changed);
            return describe(changed.think(0, withALaser()).active());
        }
    }

    @Test
    public void saysWhenADelayEnds() throws IOException {
        definition.reloadText(soldierText("name = \"fetch\"", "name = \"fetch\"\ndelay = \"reaction\""), "late.toml");
        assertEquals(OptionalLong.empty(), brain.nextReady());
        withALaser().set(definition.input("reaction"), Duration.ofMillis(250));
        brain.think(1000, senses);
        assertEquals(OptionalLong.of(1250), brain.nextReady());
    }

    @Test
    public void aSavedStateLoadsIntoAnotherBrain() throws IOException {
        brain.think(0, withALaser());
        final byte[] saved = brain.save(10);
        final Brain other = new Brain(definition, 1);
        assertEquals(List.of(), other.load(saved, 0, Duration.ofHours(1)));
        assertEquals(-5, other.bot());
        assertEquals("fetch 3", describe(other.think(0, senses).started()));

        final Brain edited = new Brain(Definition.parse(soldierText("\"fetch\"", "\"get\""), "edited.toml"), 1);
        assertTrue(edited.load(saved, 0, Duration.ZERO).get(0).contains("fetch"));
        refused(ReckonException.Status.BAD_DATA, "", () -> other.load(Arrays.copyOf(saved, 20), 0, Duration.ZERO));
    }
}
