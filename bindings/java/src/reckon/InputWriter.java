package reckon;

import java.lang.ref.Reference;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * What {@link Senses} and a {@link Batch} share: the calls that give one bot's inputs. A target's input is set for the
 * target that was last added to its group. One thread at a time may use it.
 */
public abstract class InputWriter extends NativeObject {
    /** Leaves each question unanswered, so that the bot is refused with a message that names the input. */
    static final Consumer<Question> NO_ANSWERS = question -> { };

    final Definition definition;
    final Events events;
    /** A think is running, which reads memory that the other calls could move. */
    boolean thinking;

    private final Block pointArguments = new Block();
    private final Block pointIds = new Block();
    private final Block pointPositions = new Block();

    InputWriter(Definition definition, long handle) {
        super(handle);
        this.definition = definition;
        events = new Events(definition);
    }

    /** Forgets all that it was given, and keeps its memory. */
    public abstract void clear();

    /** Adds a target to a group, for the calls that follow to describe. */
    public abstract InputWriter addTarget(Group group, long id);

    /** Sets a number. A lazy input that is set is not asked. */
    public abstract InputWriter set(Input input, double value);

    /** Sets a flag. */
    public final InputWriter set(Input input, boolean value) {
        return set(input, input.number(value));
    }

    /** Sets a duration. */
    public final InputWriter set(Input input, Duration value) {
        return set(input, input.number(value));
    }

    /** Sets a named value. */
    public final InputWriter set(Input input, String value) {
        return set(input, input.number(value));
    }

    /** Sets an id. */
    public final InputWriter setId(Input input, long id) {
        writeId(input, id, true);
        return this;
    }

    /** Sets an id, or none. */
    public final InputWriter setId(Input input, OptionalLong id) {
        writeId(input, id.orElse(0), id.isPresent());
        return this;
    }

    /** Tells the bot of a claim. Only a host that grants claims itself needs it. */
    public abstract void addClaim(Claim claim);

    /**
     * Adds the targets of a group that has {@code positions}: the points around each center, and those that the brain
     * is acting on. It calls {@code inputs} after it has added each.
     */
    public final void addPoints(Group group, Brain brain, PointInputs inputs, Position... centers) {
        // The brain, the count, two offsets, and then the centers.
        pointArguments.reserve(24 + 8L * centers.length).longs.put(0, brain.handle());
        for (int i = 0; i < centers.length; i++) {
            pointArguments.floats.put(6 + 2 * i, centers[i].x()).put(7 + 2 * i, centers[i].y());
        }
        int status = findPoints(group, centers.length);
        if (status == ReckonException.Status.SHORT_ARRAY.code()) {
            pointIds.reserve(8L * pointArguments.ints.get(2));
            status = findPoints(group, centers.length);
        }
        Reference.reachabilityFence(brain);
        check(status);
        final int count = pointArguments.ints.get(2);
        check(CApi.reckon_positions_of(pointIds.address(), count, pointPositions.reserve(8L * count).address()));
        for (int i = 0; i < count; i++) {
            addTarget(group, pointIds.longs.get(i));
            inputs.set(pointPositions.floats.get(2 * i), pointPositions.floats.get(2 * i + 1));
        }
    }

    private int findPoints(Group group, int centers) {
        final long arguments = pointArguments.address();
        return CApi.reckon_points(idleHandle(), group.id, arguments, 1, arguments + 24, centers, arguments + 16,
                pointIds.address(), pointIds.longs.capacity(), arguments + 8);
    }

    abstract void writeId(Input input, long id, boolean hasId);

    /** The handle, for a call that cannot be made during a think. */
    final long idleHandle() {
        if (thinking) {
            throw new IllegalStateException("a question's handler cannot use the " + getClass().getSimpleName()
                    + " that asked; call the question's answer method");
        }
        return handle();
    }

    /** Sets the inputs of the point that was just added. */
    @FunctionalInterface
    public interface PointInputs {
        /** The point is at these coordinates. */
        void set(float x, float y);
    }
}
