package reckon;

import java.lang.ref.Reference;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Many bots' thinks in one call, with exactly the results of single thinks. Keep one for each thread.
 *
 * <p>Clear it, and then add each brain followed by its inputs and targets. Or add all the brains, and then give whole
 * arrays, which it copies. Once it has grown to its work, none of this allocates.
 */
public final class Batch extends InputWriter {
    private final Rows rows;

    /** It follows the definition's reloads. */
    public Batch(Definition definition) {
        super(definition, definition.create(made -> CApi.reckon_batch_create(definition.handle(), made)));
        rows = new Rows(definition);
    }

    @Override
    public void clear() {
        idleRows().clear();
        events.clear();
    }

    /** Adds a row for a bot, for the calls that follow to describe. A row whose brain is null is skipped. */
    public Batch add(Brain brain) {
        idleRows().add(brain);
        return this;
    }

    /** How many rows it has. */
    public int size() {
        return rows.count();
    }

    /** The one in a row. */
    public Brain brain(int row) {
        return rows.brain(row);
    }

    @Override
    public Batch addTarget(Group group, long id) {
        idleRows().targets(group).add(rows.lastRow(), id);
        return this;
    }

    @Override
    public Batch set(Input input, double value) {
        final Column column = idleRows().column(input, false);
        column.put(rows.lastCell(column, input), input.cell(value));
        return this;
    }

    @Override
    void writeId(Input input, long id, boolean hasId) {
        final Column column = idleRows().column(input, true);
        column.putId(rows.lastCell(column, input), id, hasId);
    }

    @Override
    public void addClaim(Claim claim) {
        addClaim(rows.lastRow(), claim);
    }

    /** The same for any row. Add the claims in the order of their rows. */
    public void addClaim(int row, Claim claim) {
        idleRows().addClaim(row, claim);
    }

    /** Gives all rows' targets in a group. Those of row i are from {@code offsets[i]} up to {@code offsets[i + 1]}. */
    public void setTargets(Group group, int[] offsets, long[] ids) {
        idleRows().setTargets(group, offsets, ids);
    }

    /**
     * Gives an input for each row, or for each target of its group. The array may be longer than that. It holds
     * numbers, flags as 1 or 0, milliseconds, positions of named values, or {@link Input#UNSET}.
     */
    public void setColumn(Input input, float[] values) {
        final Column column = idleRows().wholeColumn(input, false);
        column.copy(values, column.length(size()));
    }

    /** The same for ids. A cell is none where {@code hasId} is false. If that is null, every cell is an id. */
    public void setIdColumn(Input input, long[] ids, boolean[] hasId) {
        final Column column = idleRows().wholeColumn(input, true);
        column.copy(ids, hasId, column.length(size()));
    }

    /** Thinks for each brain. A bot that is refused is only listed. A mistake in the whole batch throws. */
    public void think(long now) {
        think(now, NO_ANSWERS);
    }

    /**
     * The same, with a handler for lazy inputs. If it throws, the bots that still wait for an answer are refused, and
     * the events of the others are listed, before the exception goes on to you.
     */
    public synchronized void think(long now, Consumer<Question> answers) {
        // The lock is the one that `close` takes, so the library's events stay until they are copied.
        Objects.requireNonNull(answers, "answers");
        idleHandle();
        events.clear();
        final long address = rows.write();
        thinking = true;
        try {
            thinkRound(address, now);
            while (events.hasQuestions()) {
                boolean answered = false;
                try {
                    events.answer(answers, this);
                    answered = true;
                } finally {
                    while (!answered && !isClosed() && events.hasQuestions()) {
                        thinkRound(address, now);
                    }
                }
                thinkRound(address, now);
            }
        } finally {
            thinking = false;
        }
    }

    private void thinkRound(long address, long now) {
        final int status = CApi.reckon_think_many(handle(), address, now, events.address());
        if (status != CApi.OK) {
            final String message = message();
            CApi.reckon_clear(handle());
            throw new ReckonException(status, message);
        }
        if (!events.hasQuestions()) {
            events.read();
        }
        Reference.reachabilityFence(this);
    }

    /** What stopped. Cancel these first. One bot's events lie together, and the bots are in no fixed order. */
    public Stops stopped() {
        handle();
        return events.stopped;
    }

    /** What started. */
    public Decisions started() {
        handle();
        return events.started;
    }

    /** All that runs. */
    public Decisions active() {
        handle();
        return events.active;
    }

    /** The claims that bots want. Only a host that grants claims itself needs them. */
    public List<Claim.Request> claims() {
        handle();
        return events.claims();
    }

    /** The bots whose thinks were refused. It allocates only if there are any. */
    public List<Refusal> refusals() {
        final long batch = handle();
        return !events.hasRefusals() ? List.of() : events.refusals(index ->
                fetchText((text, capacity, length) -> CApi.reckon_refusal_text(batch, index, text, capacity, length)));
    }

    private Rows idleRows() {
        idleHandle();
        return rows;
    }
}
