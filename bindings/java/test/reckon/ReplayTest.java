package reckon;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.Test;

public final class ReplayTest {
    private final Replay replay = new Replay(Path.of(System.getProperty("reckon.replay")));
    private final Batch batch = new Batch(replay.definition);

    public ReplayTest() throws IOException {
    }

    private static String line(String keyword, int row, Decision decision, Object last) {
        final Object target = decision.target().isPresent() ? decision.target().getAsLong() : "-";
        return keyword + ' ' + row + ' ' + decision.behavior() + ' ' + target + ' ' + decision.run() + ' ' + last;
    }

    /** As the file has them. Each thought is that of one row. */
    private static List<String> lines(List<Thought> thoughts) {
        final List<String> stopped = new ArrayList<>();
        final List<String> started = new ArrayList<>();
        final List<String> active = new ArrayList<>();
        IntStream.range(0, thoughts.size()).forEach(row -> {
            final Thought thought = thoughts.get(row);
            thought.stopped().forEach(stop ->
                    stopped.add(line("stopped", row, stop.decision(), stop.reason().name().toLowerCase(Locale.ROOT))));
            thought.started().forEach(one -> started.add(line("started", row, one, bits(one))));
            thought.active().forEach(one -> active.add(line("active", row, one, bits(one))));
        });
        stopped.addAll(started);
        stopped.addAll(active);
        return stopped;
    }

    private static String bits(Decision decision) {
        return Integer.toUnsignedString(Float.floatToRawIntBits(decision.score()));
    }

    private List<String> batchLines() {
        assertEquals(List.of(), batch.refusals());
        return lines(IntStream.range(0, batch.size()).mapToObj(row -> new Thought(
                batch.stopped().stream().filter(stop -> stop.decision().row() == row).toList(),
                batch.started().stream().filter(one -> one.row() == row).toList(),
                batch.active().stream().filter(one -> one.row() == row).toList(), List.of())).toList());
    }

    /** Gives one bot's inputs a value at a time. */
    private static void give(InputWriter into, Replay.Tick tick, int row) {
        giveCells(into, tick, null, row);
        for (int i = 0; i < tick.groups.size(); i++) {
            final Replay.Members members = tick.groups.get(i);
            for (int target = members.offsets()[row]; target < members.offsets()[row + 1]; target++) {
                giveCells(into.addTarget(members.group(), members.ids()[target]), tick, members.group(), target);
            }
        }
        for (int i = 0; i < tick.claims.size(); i++) {
            if (tick.claims.get(i).row() == row) {
                into.addClaim(tick.claims.get(i).claim());
            }
        }
    }

    private static void giveCells(InputWriter into, Replay.Tick tick, Group group, int cell) {
        for (int i = 0; i < tick.columns.size(); i++) {
            final Replay.Cells column = tick.columns.get(i);
            if (column.input().group().orElse(null) == group) {
                Binder.give(into, column.input(), column.values()[cell]);
            }
        }
    }

    private void thinkByRows(Replay.Pass pass, Replay.Tick tick) {
        batch.clear();
        for (int row = 0; row < pass.rows.length; row++) {
            give(batch.add(pass.rows[row]), tick, row);
        }
        batch.think(tick.now, tick);
    }

    @Test
    public void aBatchOfColumnsHasTheDecisionsAndScoreBitsOfCpp() {
        final Replay.Pass pass = replay.new Pass(batch);
        for (Replay.Tick tick : replay.ticks) {
            pass.prepare(tick);
            pass.think(tick);
            assertEquals("at " + tick.now, tick.events, batchLines());
        }
        assertTrue(replay.ticks.stream().mapToInt(tick -> tick.events.size()).sum() > 1000);
    }

    @Test
    public void soHasABatchThatIsFilledRowByRow() {
        final Replay.Pass pass = replay.new Pass(batch);
        for (Replay.Tick tick : replay.ticks) {
            pass.prepare(tick);
            thinkByRows(pass, tick);
            assertEquals("at " + tick.now, tick.events, batchLines());
        }
    }

    @Test
    public void soHaveSingleThinks() {
        final Replay.Pass pass = replay.new Pass(batch);
        final Senses senses = new Senses(replay.definition);
        for (Replay.Tick tick : replay.ticks) {
            pass.prepare(tick);
            assertEquals("at " + tick.now, tick.events, lines(IntStream.range(0, pass.rows.length).mapToObj(row -> {
                senses.clear();
                give(senses, tick, row);
                return pass.rows[row].think(tick.now, senses, question -> answer(question, tick, row));
            }).toList()));
        }
    }

    /** A single think counts its targets from those of the one bot. */
    private static void answer(Question question, Replay.Tick tick, int row) {
        final Group group = question.input().group().orElseThrow();
        final int first = tick.groups.stream().filter(one -> one.group() == group).findAny().orElseThrow()
                .offsets()[row];
        tick.answers.stream().filter(cells -> cells.input() == question.input())
                .forEach(cells -> question.answer(cells.values()[first + question.targetRow()]));
    }

    @Test
    public void aWarmBatchAllocatesNothing() {
        assertTrue(allocatedInAPass() > 0);
        assertEquals(0, allocatedInAPass());
    }

    /** It fills the batch in each of the two ways by turns, and reads the events. */
    private long allocatedInAPass() {
        final Replay.Pass pass = replay.new Pass(batch);
        long allocated = 0;
        for (int i = 0; i < replay.ticks.size(); i++) {
            final Replay.Tick tick = replay.ticks.get(i);
            pass.prepare(tick);
            final long before = Replay.allocatedBytes();
            if (i / 2 % 2 == 0) {
                pass.think(tick);
            } else {
                thinkByRows(pass, tick);
            }
            final Decisions started = batch.started();
            for (int index = 0; index < started.size(); index++) {
                assertSame(started.behavior(index).definition, started.type(index).definition);
            }
            assertTrue(batch.refusals().isEmpty());
            allocated += Replay.allocatedBytes() - before;
        }
        return allocated;
    }
}
