package reckon;

import java.time.Duration;
import java.util.OptionalLong;

/** A lazy input that a think needs. Answer it before your handler returns: the object is then reused. */
public final class Question {
    static final int SIZE = 40;

    final Structs structs = new Structs(SIZE);
    /** Out of range between thinks. */
    int index = -1;
    private final Definition definition;

    Question(Definition definition) {
        this.definition = definition;
    }

    /** The one that is asked for. */
    public Input input() {
        return definition.names.of(Names.INPUT, structs.bytes.getLong(at()));
    }

    /** For a target's input: the target's id. */
    public long target() {
        return structs.bytes.getLong(at() + 8);
    }

    /** The same, for a group that has {@code positions}. */
    public Position position() {
        return Position.of(target());
    }

    /** The bot's position in its batch, or else 0. */
    public int row() {
        return structs.bytes.getInt(at() + 24);
    }

    /** The target's position among all that were added to its group. */
    public int targetRow() {
        return structs.bytes.getInt(at() + 28);
    }

    /** Gives a number. */
    public void answer(double value) {
        final Input input = input();
        input.requireId(false);
        write(input.cell(value));
    }

    /** Gives a flag. */
    public void answer(boolean value) {
        write(input().number(value));
    }

    /** Gives a duration. */
    public void answer(Duration value) {
        write(input().number(value));
    }

    /** Gives a named value. */
    public void answer(String value) {
        write(input().number(value));
    }

    /** Gives an id. */
    public void answerId(long id) {
        input().requireId(true);
        structs.bytes.putLong(at() + 16, id);
        write(1);
    }

    /** Gives an id, or none. */
    public void answerId(OptionalLong id) {
        answerId(id.orElse(0));
        write(CApi.flag(id.isPresent()));
    }

    private void write(double value) {
        structs.bytes.putFloat(at() + 32, (float) value);
    }

    private int at() {
        if (index < 0) {
            throw new IllegalStateException("a Question can be used only in the handler that it was given to");
        }
        return index * SIZE;
    }
}
