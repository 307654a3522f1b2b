package reckon;

import java.util.AbstractList;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.RandomAccess;

/**
 * Decisions that a batch lists, until its next think or clear. {@link #get} makes a {@link Decision} that you may keep.
 * The other methods read one field of the decision at an index, and allocate nothing.
 */
public final class Decisions extends AbstractList<Decision> implements RandomAccess {
    static final int SIZE = 48;

    final Structs structs;
    private final Definition definition;

    Decisions(Definition definition, Structs structs) {
        this.definition = definition;
        this.structs = structs;
    }

    @Override
    public int size() {
        return structs.count;
    }

    @Override
    public Decision get(int index) {
        return new Decision(row(index), behavior(index), type(index),
                hasTarget(index) ? OptionalLong.of(target(index)) : OptionalLong.empty(),
                isPosition(index) ? Optional.of(Position.of(target(index))) : Optional.empty(),
                run(index), step(index), score(index));
    }

    /** The one that was chosen. */
    public Behavior behavior(int index) {
        return definition.names.of(Names.BEHAVIOR, structs.bytes.getLong(structs.at(index)));
    }

    /** What the game executes. */
    public ActionType type(int index) {
        return definition.names.of(Names.TYPE, structs.bytes.getLong(structs.at(index) + 8));
    }

    /** Its id, if it {@link #hasTarget has one}. */
    public long target(int index) {
        return structs.bytes.getLong(structs.at(index) + 16);
    }

    /** For {@link Brain#finish}. */
    public long run(int index) {
        return structs.bytes.getLong(structs.at(index) + 24);
    }

    /** The bot's position in the batch. */
    public int row(int index) {
        return structs.bytes.getInt(structs.at(index) + 32);
    }

    /** Of one that started or is active. */
    public float score(int index) {
        return structs.bytes.getFloat(structs.at(index) + 36);
    }

    /** Counts from 0. */
    public int step(int index) {
        return structs.bytes.getInt(structs.at(index) + 40);
    }

    /** Whether its behavior has targets. */
    public boolean hasTarget(int index) {
        return structs.bytes.get(structs.at(index) + 44) != 0;
    }

    /** Whether its target is a {@link Position}. */
    public boolean isPosition(int index) {
        return structs.bytes.get(structs.at(index) + 46) != 0;
    }
}
