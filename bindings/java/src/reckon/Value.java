package reckon;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;

/** What an order sets an input to. */
public final class Value {
    /** No id. */
    public static final Value NONE = new Value(null, OptionalLong.empty());

    // One of the two is null.
    final ToDoubleFunction<Input> number;
    final OptionalLong id;

    private Value(ToDoubleFunction<Input> number, OptionalLong id) {
        this.number = number;
        this.id = id;
    }

    /** A number. */
    public static Value of(double value) {
        return new Value(input -> {
            input.requireId(false);
            return value;
        }, null);
    }

    /** A flag. */
    public static Value of(boolean value) {
        return new Value(input -> input.number(value), null);
    }

    /** A duration. */
    public static Value of(Duration value) {
        return new Value(input -> input.number(value), null);
    }

    /** A named value. */
    public static Value of(String value) {
        return new Value(input -> input.number(value), null);
    }

    /** An id. */
    public static Value id(long value) {
        return new Value(null, OptionalLong.of(value));
    }
}
