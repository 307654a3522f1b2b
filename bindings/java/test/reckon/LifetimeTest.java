package reckon;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static reckon.Fixtures.describe;
import static reckon.Fixtures.misused;
import static reckon.Fixtures.refused;

import java.util.List;
import org.junit.Test;

public final class LifetimeTest {
    private static final String TEXT = """
            format = 2
            [inputs]
            alarm = { lazy = true }
            ordered = { default = true }
            [[behavior]]
            name = "run"
            considerations = [{ if = "alarm and ordered" }]
            """;

    private final Definition definition = Definition.parse(TEXT, "alarm.toml");

    @Test
    public void aClosedObjectThrows() {
        final Brain brain = new Brain(definition, 1);
        final Senses senses = new Senses(definition);
        final Batch batch = new Batch(definition).add(brain);
        final Squad squad = new Squad(definition);
        brain.close();
        brain.close();
        misused(IllegalStateException.class, "this Brain is closed", () -> brain.think(0, senses));
        misused(IllegalStateException.class, "this Brain is closed", () -> batch.add(brain));
        refused(ReckonException.Status.BAD_HANDLE, "destroyed", () -> batch.think(0));
        List.of(definition, senses, batch, squad).forEach(NativeObject::close);
        misused(IllegalStateException.class, "this Definition is closed", () -> new Brain(definition, 1));
        misused(IllegalStateException.class, "this Senses is closed", senses::clear);
        misused(IllegalStateException.class, "this Batch is closed", batch::started);
        misused(IllegalStateException.class, "this Squad is closed", () -> squad.settle(0));
    }

    @Test
    public void aThinkThatThrowsLeavesNoEarlierEvents() {
        final Definition other = Definition.parse(
                TEXT.replace("[inputs]", "[inputs]\nprey = { type = \"id\", lazy = true }"), "prey.toml");
        final Batch batch = new Batch(other).add(new Brain(other, 1));
        batch.setId(other.input("prey"), 7).set(other.input("alarm"), true);
        batch.think(0);
        assertEquals("run", describe(batch.started()));
        batch.add(new Brain(other, 2));
        misused(IllegalStateException.class, "is a lazy id", () -> batch.think(100));
        assertEquals("", describe(batch.started()));
    }

    @Test
    public void aHandlerMayCloseWhatIsThinking() {
        final Batch batch = new Batch(definition).add(new Brain(definition, 1));
        misused(IllegalStateException.class, "this Batch is closed", () -> batch.think(0, question -> {
            batch.close();
            question.answer(true);
        }));
        final Senses senses = new Senses(definition);
        misused(IllegalStateException.class, "this Senses is closed",
                () -> new Brain(definition, 1).think(0, senses, question -> senses.close()));
    }

    @Test(timeout = 60_000)
    public void theCollectorSparesAllThatAThinkUses() {
        final Batch batch = batchOfForgottenObjects();
        collect();
        batch.think(0, question -> {
            collect();
            question.answer(true);
        });
        assertEquals("run", describe(batch.started()));
    }

    /** Only the batch leads to its definition, its brain and the squad whose order lets the bot run. */
    private static Batch batchOfForgottenObjects() {
        final Definition other = Definition.parse(TEXT.replace("default = true", "default = false"), "other.toml");
        final Squad squad = new Squad(other);
        squad.order(other.input("ordered"), Value.of(true), Squad.FOREVER);
        final Brain brain = new Brain(other, 1);
        brain.setSquad(squad);
        return new Batch(other).add(brain);
    }

    @Test(timeout = 60_000)
    public void theCollectorFreesWhatWasNotClosed() {
        final Brain kept = new Brain(definition, 2);
        collect();
        assertTrue(exists(kept.handle()));
        kept.close();
    }

    /** Returns once a brain that was dropped has been destroyed. */
    private void collect() {
        final long dropped = new Brain(definition, 1).handle();
        while (exists(dropped)) {
            System.gc();
        }
    }

    private static boolean exists(long brain) {
        return CApi.reckon_brain_clear_changes(brain) == CApi.OK;
    }
}
