package reckon;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;
import static reckon.Fixtures.describe;
import static reckon.Fixtures.misused;
import static reckon.Fixtures.refused;
import static reckon.Fixtures.soldier;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.Test;

public final class BatchTest {
    private static final String TEXT = """
            format = 2
            [inputs]
            health = { default = 10 }
            ordered = { type = "id" }
            [targets.enemies]
            distance = { range = [0, 10] }
            marked = { default = false }
            visible = { lazy = true }
            hunts = { type = "id", lazy = true }
            [[behavior]]
            name = "obey"
            weight = 3
            targets = "enemies"
            considerations = [{ if = "target.id == ordered or target.marked" }]
            [[behavior]]
            name = "attack"
            targets = "enemies"
            considerations = [{ if = "target.visible and target.distance < 5" }]
            [[behavior]]
            name = "heal"
            weight = 2
            claim = { limit = 1 }
            considerations = [{ if = "health < 5" }]
            [[behavior]]
            name = "idle"
            weight = 0.1
            """;
    private static final Consumer<Question> ALL_VISIBLE = question -> question.answer(true);

    private final Definition definition = Definition.parse(TEXT, "batch.toml");
    private final Batch batch = new Batch(definition);
    private final List<Brain> brains = IntStream.range(1, 4).mapToObj(bot -> new Brain(definition, bot)).toList();
    private final Input health = definition.input("health");
    private final Input ordered = definition.input("ordered");
    private final Group enemies = definition.group("enemies");
    private final Input distance = enemies.input("distance");

    /** What each row runs. */
    private List<String> active() {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> describe(batch.active().stream().filter(one -> one.row() == row).toList())).toList();
    }

    private void addAllWithAnEnemy() {
        batch.clear();
        brains.forEach(brain -> batch.add(brain).addTarget(enemies, -7).set(distance, 1));
    }

    @Test
    public void aCellThatWasNotSetHasNoValueFromAnEarlierThink() {
        batch.add(brains.get(0)).setId(ordered, -7).addTarget(enemies, -7).set(distance, 9);
        batch.add(brains.get(1)).set(health, 10);
        batch.add(null);
        batch.think(0, ALL_VISIBLE);
        assertEquals(List.of("obey -7", "idle", ""), active());

        batch.clear();
        assertEquals(0, batch.started().size());
        batch.add(brains.get(0)).addTarget(enemies, -7).set(distance, 9);
        batch.add(brains.get(1)).setId(ordered, 8).addTarget(enemies, 8).set(distance, 9);
        batch.add(brains.get(2)).addTarget(enemies, 8);
        batch.think(100, ALL_VISIBLE);
        assertEquals(List.of("idle", "obey 8", ""), active());
        final Refusal refusal = batch.refusals().get(0);
        assertEquals(new Refusal(2, Refusal.Cause.UNSET_INPUT, Optional.of(distance), refusal.message()), refusal);
        assertTrue(refusal.message(), refusal.message().contains("distance"));
    }

    @Test
    public void takesWholeArraysAndReadsEventsWithoutObjects() {
        brains.forEach(batch::add);
        batch.setTargets(enemies, new int[] {0, 1, 1, 3}, new long[] {7, 7, 8});
        batch.setColumn(distance, new float[] {9, 9, 1, 0, 0});
        batch.setIdColumn(ordered, new long[] {7, 7, 7}, new boolean[] {true, true, false});
        batch.think(0, question -> question.answer(question.target() == 8));
        assertEquals(List.of("obey 7", "idle", "attack 8"), active());

        final List<String> begun = new ArrayList<>();
        Decisions started = batch.started();
        for (int i = 0; i < started.size(); i++) {
            begun.add(batch.brain(started.row(i)).bot() + " " + started.type(i));
        }
        assertEquals(Set.of("1 obey", "2 idle", "3 attack"), Set.copyOf(begun));
        assertThrows(IndexOutOfBoundsException.class, () -> started.row(3));
    }

    @Test
    public void aShortArrayOrACallOutOfOrderThrows() {
        misused(IllegalStateException.class, "add a brain", () -> batch.set(health, 1));
        batch.add(brains.get(0)).addTarget(enemies, 7);
        batch.add(brains.get(1));
        misused(IllegalStateException.class, "add a target", () -> batch.set(distance, 1));
        misused(IllegalArgumentException.class, "takes an id", () -> batch.setColumn(ordered, new float[2]));
        misused(IllegalArgumentException.class, "needs 2 values, not 1", () -> batch.setColumn(health, new float[1]));
        misused(IllegalArgumentException.class, "needs 3 offsets", () -> batch.setTargets(enemies, new int[2], null));
        misused(IllegalArgumentException.class, "has 1 ids",
                () -> batch.setTargets(enemies, new int[] {0, 1, 2}, new long[1]));
        batch.setTargets(enemies, new int[] {0, 9, 1}, new long[1]);
        misused(IllegalStateException.class, "add all brains before", () -> batch.add(brains.get(2)));
        misused(IllegalStateException.class, "whole arrays", () -> batch.addTarget(enemies, 8));
        refused(ReckonException.Status.SHORT_ARRAY, "offsets", () -> batch.think(0));
        refused(ReckonException.Status.BAD_NAME, "another definition", () -> batch.set(soldier().input("health"), 1));

        addAllWithAnEnemy();
        misused(IllegalStateException.class, "lazy id", () -> batch.setId(enemies.input("hunts"), 1));
        addAllWithAnEnemy();
        batch.think(0, ALL_VISIBLE);
        assertEquals(Collections.nCopies(3, "attack -7"), active());
    }

    @Test
    public void aHandlerThatThrowsLosesNoEventOfTheOtherBots() {
        addAllWithAnEnemy();
        misused(IllegalStateException.class, "handler cannot use the Batch", () -> batch.think(0, question -> {
            if (question.row() == 2) {
                batch.add(null);
            }
            question.answer(true);
        }));
        assertEquals(List.of("attack -7", "attack -7", ""), active());
        assertEquals(Refusal.Cause.UNANSWERED, batch.refusals().get(0).cause());
    }

    @Test
    public void inputsThatAReloadRemovedOrGaveAFormulaAreIgnored() {
        final Senses senses = new Senses(definition);
        definition.reloadText("""
                format = 2
                [inputs]
                health = { value = "1" }
                [[behavior]]
                name = "idle"
                """, "batch.toml");
        assertTrue(health.isDerived());
        senses.clear();
        for (InputWriter into : List.of(senses, batch.add(brains.get(0)))) {
            into.set(health, 1).setId(ordered, 7).addTarget(enemies, 7).set(distance, 1);
        }
        batch.think(0);
        assertEquals(List.of("idle"), active());
        assertEquals("idle", describe(brains.get(1).think(0, senses).active()));
    }

    @Test
    public void aWholeNumberThatAFloatWouldChangeIsRefusedIfAnEqualsReadsIt() {
        final Definition exact = Definition.parse("""
                format = 2
                [inputs]
                item = { lazy = true }
                gold = {}
                [[behavior]]
                name = "use"
                considerations = [{ input = "item", equals = 16777216 }]
                """, "exact.toml");
        final Batch items = new Batch(exact).add(new Brain(exact, 1)).set(exact.input("gold"), 16_777_217);
        misused(IllegalArgumentException.class, "16777217 of the input \"item\"",
                () -> items.set(exact.input("item"), 16_777_217));
        misused(IllegalArgumentException.class, "does not fit",
                () -> items.think(0, question -> question.answer(16_777_217)));
        items.think(0, question -> question.answer(16_777_216));
        assertEquals("use", describe(items.started()));
    }

    @Test
    public void aSquadGivesOrders() {
        final Input marked = enemies.input("marked");
        final Squad squad = new Squad(definition);
        brains.get(1).setSquad(squad);
        assertEquals(Optional.of(squad), brains.get(1).squad());
        squad.order(marked, -7, Value.of(true), Duration.ofSeconds(30));
        assertEquals("obey -7", secondRuns(0));
        squad.cancel(marked, -7);
        assertEquals("attack -7", secondRuns(100));
        squad.order(ordered, Value.id(-7), Squad.FOREVER);
        assertEquals("obey -7", secondRuns(200));
        squad.order(ordered, Value.NONE, Squad.FOREVER);
        assertEquals("attack -7", secondRuns(300));
        squad.order(ordered, Value.id(-7), Duration.ofDays(Integer.MAX_VALUE).multipliedBy(1000));
        assertEquals("obey -7", secondRuns(400));
        squad.cancel(ordered);
        assertEquals("attack -7", secondRuns(500));
        misused(IllegalArgumentException.class, "needs one", () -> squad.order(marked, Value.of(1), Squad.FOREVER));
        misused(IllegalArgumentException.class, "not a duration",
                () -> squad.order(health, Value.of(Duration.ZERO), Squad.FOREVER));
    }

    private String secondRuns(long now) {
        addAllWithAnEnemy();
        batch.think(now, ALL_VISIBLE);
        assertEquals("attack -7", active().get(0));
        return active().get(1);
    }

    @Test
    public void aSquadGrantsAClaimToOneBot() {
        final Behavior heal = definition.behavior("heal");
        final Squad squad = new Squad(definition);
        brains.forEach(brain -> brain.setSquad(squad));
        brains.forEach(brain -> batch.add(brain).set(health, 1));
        batch.think(0);
        assertTrue(batch.claims().contains(new Claim.Request(2, heal, OptionalLong.empty(), 2)));
        assertEquals(List.of(new Squad.Lease(heal, OptionalLong.empty(), 1, 2, true)), squad.settle(0));
        batch.think(100);
        assertEquals(List.of("heal", "idle", "idle"), active());
        assertEquals(List.of(), squad.settle(100));
        assertFalse(squad.leases().get(0).isNew());
    }
}
